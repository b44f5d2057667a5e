#!/usr/bin/env bash
# Runs `go test -short ./...` afresh, and says what was skipped, which go test tells only among the many lines of -v.
# Any arguments go to go test instead. With PIG_TEST_ALL=1, as in CI, there is no -short and a skip is a failure.
set -euo pipefail
cd "$(dirname "$0")"
log=$(mktemp)
trap 'rm -f "$log"' EXIT

arguments=("${@:-./...}")
if (($# == 0)) && [[ ${PIG_TEST_ALL:-} != 1 ]]; then
  arguments+=(-short)
fi

if ! go test "${arguments[@]}" -count=1 -v 2>&1 | tee "$log" | grep --line-buffered '^ok'; then
  grep -v -E '^(=== |\s*--- (PASS|SKIP)|PASS$|ok |\? )|: skipped: ' "$log"
  exit 1
fi

skipped=$(grep -c -e '--- SKIP' "$log" || true)
echo "Passed, with $skipped tests skipped."
sed -n 's/.*: skipped: //p' "$log" | sort | uniq -c
if [[ ${PIG_TEST_ALL:-} == 1 ]] && grep -B1 -e '--- SKIP' "$log"; then
  exit 1
fi

if (($# == 0)); then
  cat << 'END'
Not run: the suites in test/, which drive the binary from outside and take minutes.
  ./test.sh -C test ./...                    crashes, bad networks, deployments and the manual's examples
  ./test.sh -C test -tags browser ./browser  the page, in Chromium and Firefox
  ./test.sh -C test -tags image ./image      the container image, with buildah
END
fi
