package: api
output: server.gen.go
generate:
  echo-server: true
  strict-server: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  prefer-skip-optional-pointer-on-container-types: true
  response-type-suffix: Reply
compatibility:
  always-prefix-enum-values: true
