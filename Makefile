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
	go test $(TESTFLAGS) ./...

# The tests run the client's native binary, which needs no install script.
client:
	cd test/client && npm install --ignore-scripts --no-audit --no-fund

# The linter's cache holds absolute paths, so a shared one reports on other checkouts.
lint:
	go vet ./...
	cache=$$(mktemp -d) && trap 'rm -rf "$$cache"' EXIT && GOLANGCI_LINT_CACHE=$$cache golangci-lint run

bench:
	go run ./bench

dist:
	goreleaser release --snapshot --clean
