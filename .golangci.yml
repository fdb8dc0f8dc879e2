version: "2"

linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - gochecknoinits
    - gocritic
    - lll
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
        engine:
          files: ["**/internal/engine/**", "**/internal/effect/**", "!$test"]
          deny:
            - { pkg: os, desc: the engine does no input or output }
            - { pkg: io, desc: the engine does no input or output }
            - { pkg: net, desc: the engine does no input or output }
            - { pkg: heed/internal/git, desc: the engine reads through the view }
            - { pkg: heed/internal/project, desc: the engine reads through the view }
            - { pkg: heed/internal/store, desc: the engine returns effects }
            - { pkg: heed/internal/client, desc: the engine knows no client }
        view:
          files: ["**/internal/view/**", "**/internal/project/**", "**/internal/session/**", "!$test"]
          deny:
            - { pkg: heed/internal/store, desc: reading never writes a memory file }
            - { pkg: heed/internal/engine, desc: the engine builds on these }
        libraries:
          files: ["**/pkg/{event,guard,inject,capture,budget}/**", "!**/gen/**", "!$test"]
          list-mode: lax
          allow: [heed/internal/plain, heed/internal/secret, heed/internal/shell, heed/internal/terms, heed/pkg/memory/entry]
          deny:
            - { pkg: os, desc: a library takes and returns values }
            - { pkg: heed/internal, desc: a library depends only on packages of pure text }
            - { pkg: heed/pkg/memory, desc: a library takes entries and reads no files }
        adapters:
          files: ["$all", "!**/internal/client/**", "!$test"]
          deny:
            - { pkg: heed/internal/client/claude, desc: go through the interface of internal/client }
            - { pkg: heed/internal/client/codex, desc: go through the interface of internal/client }
            - { pkg: heed/internal/client/copilot, desc: go through the interface of internal/client }
            - { pkg: heed/internal/client/gemini, desc: go through the interface of internal/client }
            - { pkg: heed/internal/client/opencode, desc: go through the interface of internal/client }
    lll:
      line-length: 120
      tab-width: 4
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
