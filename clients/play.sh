#!/usr/bin/env bash
# Generates a TypeScript and a Kotlin client from the contract, compiles them, and plays a game with each against the
# real service. See README.md.
set -euo pipefail
cd "$(dirname "$0")"

generator_version=5.0.0-beta2
jars=${PIG_KOTLIN_JARS:-/usr/share/java/okhttp.jar:/usr/share/java/okio.jar:/usr/share/java/gson.jar}

missing=0
lack() {
  echo "Missing: $*" >&2
  missing=1
}
need() { command -v "$1" >/dev/null || lack "$1 is not on PATH. $2"; }
get_generator="npm install -g @openapitools/openapi-generator-cli@1.0.18-$generator_version"
need go "Install Go."
need node "Install Node.js 20 or later."
need tsc "npm install -g typescript@5"
need java "Install Java 17."
need kotlinc "Install the Kotlin compiler, version 2."
need openapi-generator "$get_generator"
IFS=: read -ra files <<<"$jars"
for jar in "${files[@]}"; do
  [[ -f $jar ]] || lack "$jar. Install libokhttp-java and libgoogle-gson-java, or set PIG_KOTLIN_JARS."
done
((missing == 0)) || exit 1
[[ $(openapi-generator version) == "$generator_version" ]] || lack "openapi-generator $generator_version. $get_generator"
((missing == 0)) || exit 1

out=$PWD/generated
rm -rf "$out"
mkdir "$out"

generate() {
  openapi-generator generate --input-spec ../api/openapi.yaml "$@" >generated/generator.log 2>&1 || {
    cat generated/generator.log >&2
    exit 1
  }
}

echo "Generating and compiling TypeScript"
generate -g typescript-fetch -o generated/typescript -p typescriptThreePlus=true
tsc --strict --target es2022 --module commonjs --outDir generated/js play.ts

echo "Generating and compiling Kotlin"
# In lower case, the seat kind "open" would be a keyword. The generated code calls toLowerCase, which Kotlin 2.1 dropped.
generate -g kotlin --library jvm-okhttp3 -o generated/kotlin \
  -p packageName=pig,serializationLibrary=gson,enumPropertyNaming=UPPERCASE
kotlinc -nowarn -api-version 2.0 -classpath "$jars" -include-runtime -d generated/play.jar generated/kotlin/src Play.kt

echo "Building and starting the service"
go build -o generated/pig ../cmd/api

started=()
trap 'kill "${started[@]}" 2>/dev/null || true; wait' EXIT
# Starts a server on a free port, and sets url to the address that it prints.
start() {
  local log=$out/$1.log
  shift
  : >"$log"
  "$@" >>"$log" 2>&1 &
  started+=($!)
  until url=$(grep -m 1 -o 'http://127.0.0.1:[0-9]*' "$log"); do
    kill -0 $! 2>/dev/null || {
      cat "$log" >&2
      exit 1
    }
    sleep 0.1
  done
}
start service generated/pig --addr 127.0.0.1:0 --database generated/pig.db --metrics-addr ""
service=$url
start future node future.mjs "$service"

# Each client prints the id of its game, which the service's own checker then reads.
check() { echo -n "$1: " && generated/pig verify "$service/v1/games/$2"; }
game=$(node -e 'require("./generated/js/play.js").play(process.argv[1]).then(console.log)' "$url")
check TypeScript "$game"
game=$(java -classpath "generated/play.jar:$jars" PlayKt "$url")
check Kotlin "$game"
