version: 2
project_name: heed

before:
  hooks:
    - mkdir -p dist/completions
    - sh -c 'for shell in bash zsh fish; do go run ./cmd/hook completion $shell >dist/completions/heed.$shell || exit; done'
    - sh -c 'go run ./cmd/hook completion powershell >dist/completions/heed.ps1'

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
      - src: dist/completions/*
        dst: completions
        strip_parent: true

checksum:
  name_template: checksums.txt

# CHANGELOG.md is written for users; a list of commits is not.
changelog:
  disable: true
