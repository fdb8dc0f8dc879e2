VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BINDIR  ?= $(if $(PREFIX),$(PREFIX)/bin,$(or $(shell go env GOBIN),$(HOME)/go/bin))
BINARY   = heed$(shell go env GOEXE)

# With cgo on, the binary links libc and every event starts more slowly.
BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION:v%=%)'

.PHONY: build install test client lint bench dist

build:
	$(BUILD) -o $(BINARY) ./cmd/hook

install:
	$(BUILD) -o "$(DESTDIR)$(BINDIR)/$(BINARY)" ./cmd/hook

test:
	go test -timeout 30m $(TESTFLAGS) ./...

# The tests run the clients' native binaries, which need no install script.
client:
	cd test/client && npm install --ignore-scripts --no-audit --no-fund
	cd test/client && python3 -m venv .venv && .venv/bin/pip install -q -r requirements.txt

# The linter's cache holds absolute paths, so a shared one reports on other checkouts.
lint:
	go vet ./...
	cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && GOLANGCI_LINT_CACHE=$$cache golangci-lint run
	cd test/client && npm run -s lint
	cd test/client && .venv/bin/mypy --strict --cache-dir=/dev/null ../../examples/agent-sdk/agent.py

bench:
	go run ./bench

dist:
	goreleaser release --snapshot --clean
