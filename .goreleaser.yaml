version: 2
project_name: heed

# Completions are for the name that the binary runs under.
before:
  hooks:
    - go build -o completions/heed ./cmd/hook
    - sh -c 'for shell in bash zsh fish; do completions/heed completion $shell >completions/heed.$shell || exit; done'
    - sh -c 'completions/heed completion powershell >completions/heed.ps1'

builds:
  - main: ./cmd/hook
    binary: heed
    env: [CGO_ENABLED=0]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - LICENSE
      - NOTICES.md
      - README*
      - CHANGELOG*
      - completions/heed.*

checksum:
  name_template: checksums.txt

# CHANGELOG.md is written for users; a list of commits is not.
changelog:
  disable: true
