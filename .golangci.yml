version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gochecknoinits
    - gocritic
    - revive
    - unconvert
    - unparam
  settings:
    depguard:
      rules:
        client-json:
          files: ["$all", "!**/internal/client/**", "!**/pkg/event/**", "!**/internal/install/**",
            "!**/internal/past/**", "!**/test/client/**"]
          deny:
            - pkg: github.com/tidwall/gjson
              desc: only internal/client and internal/install know the client's JSON
        command-line:
          files: ["$all", "!**/internal/cli/**"]
          deny:
            - pkg: github.com/spf13/cobra
              desc: only internal/cli builds the command tree, which the hook must never pay for
        markdown:
          files: ["$all", "!**/pkg/memory/reader/**"]
          deny:
            - pkg: github.com/yuin/goldmark
              desc: there is one reader, in pkg/memory/reader
    revive:
      rules:
        - name: context-as-argument
        - name: error-naming
        - name: error-return
        - name: error-strings
        - name: errorf
        - name: increment-decrement
        - name: indent-error-flow
        - name: package-comments
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: var-declaration
        - name: var-naming
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
