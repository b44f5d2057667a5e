version: "2"

run:
  timeout: 10m
  build-tags: [browser, image]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [example.com/pig]

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gochecknoinits
    - gocognit
    - gocritic
    - gosec
    - intrange
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - sloglint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    gocognit:
      min-complexity: 30
    gosec:
      excludes:
        - G115 # integer conversions: values here are bounded by the contract
        - G204 # subprocesses: only tests and benchmarks start any
        - G304 # file names come from the command line
        - G404 # math/rand is for jitter and simulation; secrets use crypto/rand
    nolintlint:
      require-explanation: true
      require-specific: true
    # The arrows of docs/architecture.md. Tests may import what they like.
    depguard:
      rules:
        domain:
          files: ["**/internal/domain/*.go", "!$test"]
          list-mode: strict
          allow:
            [cmp$, crypto/hmac$, crypto/sha256$, encoding/hex$, errors$, fmt$, math$, slices$, strings$, time$, unicode,
             golang.org/x/text/unicode/norm$, github.com/agnivade/levenshtein$]
        nothing-of-ours:
          files: ["**/api/*.go", "!**/cmd/api/*.go", "**/web/*.go", "!$test"]
          deny: [{pkg: example.com/pig, desc: the contract and the pages stand alone}]
        domain-only:
          files: ["**/internal/gate/*.go", "**/internal/identity/*.go", "**/internal/sheet/*.go", "**/metrics/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain]
          deny: [{pkg: example.com/pig, desc: this package may import the domain only}]
        strategy:
          files: ["**/internal/strategy/**", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/background, example.com/pig/internal/gate, example.com/pig/internal/strategy]
          deny: [{pkg: example.com/pig, desc: "strategy may import domain, background and gate"}]
        plumbing:
          files: ["**/internal/background/*.go", "**/internal/patience/*.go", "**/internal/timeline/*.go", "**/internal/storage/*.go", "**/internal/watch/*.go", "**/internal/repo/database/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/background, example.com/pig/internal/patience]
          deny: [{pkg: example.com/pig, desc: the loop and the engine know none of the nouns}]
        repo:
          files: ["**/internal/repo/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/background, example.com/pig/internal/patience, example.com/pig/internal/timeline, example.com/pig/internal/storage, example.com/pig/internal/repo/database, example.com/pig/metrics]
          deny: [{pkg: example.com/pig, desc: "repo may import domain, background, patience, timeline, storage, database and metrics"}]
        referee:
          files: ["**/internal/referee/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/strategy, example.com/pig/internal/background, example.com/pig/internal/patience, example.com/pig/internal/timeline, example.com/pig/internal/watch, example.com/pig/internal/repo$, example.com/pig/metrics]
          deny: [{pkg: example.com/pig, desc: "referee may import domain, strategy, background, patience, timeline, watch, repo and metrics"}]
        account:
          files: ["**/internal/account/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/background, example.com/pig/internal/repo$]
          deny: [{pkg: example.com/pig, desc: "account may import domain, background and repo"}]
        league:
          files: ["**/internal/league/**/*.go", "**/internal/league/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/league/pairing, example.com/pig/internal/repo$, example.com/pig/internal/referee]
          deny: [{pkg: example.com/pig, desc: "league may import domain, pairing, repo and referee"}]
        imports:
          files: ["**/internal/imports/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/sheet, example.com/pig/internal/repo$, example.com/pig/internal/referee]
          deny: [{pkg: example.com/pig, desc: "imports may import domain, sheet, repo and referee"}]
        lobby:
          files: ["**/internal/lobby/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/background, example.com/pig/internal/repo$, example.com/pig/internal/referee, example.com/pig/metrics]
          deny: [{pkg: example.com/pig, desc: "lobby may import domain, background, repo, referee and metrics"}]
        wire:
          files: ["**/internal/wire/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/api, example.com/pig/internal/domain]
          deny: [{pkg: example.com/pig, desc: wire may import api and domain}]
        webhook:
          files: ["**/internal/webhook/*.go", "!$test"]
          list-mode: lax
          allow: [example.com/pig/internal/domain, example.com/pig/internal/background, example.com/pig/internal/timeline, example.com/pig/internal/repo$, example.com/pig/internal/wire, example.com/pig/metrics]
          deny: [{pkg: example.com/pig, desc: "webhook may import domain, background, timeline, repo, wire and metrics"}]
        handlers:
          files: ["**/internal/handlers/**", "!$test"]
          deny: [{pkg: example.com/pig/internal/repo, desc: handlers go through the referee}]
        middleware:
          files: ["**/internal/handlers/middleware/*.go", "!$test"]
          deny:
            - {pkg: example.com/pig/internal/sheet, desc: middleware knows no single operation}
            - {pkg: example.com/pig/internal/strategy, desc: middleware knows no single operation}
            - {pkg: example.com/pig/internal/webhook, desc: middleware knows no single operation}
        echo:
          files: ["**/internal/**", "!**/internal/handlers/**", "!$test"]
          deny: [{pkg: github.com/labstack/echo, desc: Echo stops at handlers}]
        gorm:
          files: [$all, "!**/internal/repo/**", "!$test"]
          deny: [{pkg: gorm.io, desc: GORM stops at repo}]
  exclusions:
    generated: strict
    paths: [node_modules]
    rules:
      # A scenario reads best in one piece, and a test's secrets and addresses are its own.
      - path: _test\.go
        linters: [gocognit, gosec]
