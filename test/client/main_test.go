//go:build unix

package client

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"heed/test/rig"
)

// binaryVariable hands the built heed to the tests, which may run in a second
// process that has no network to fetch modules from.
const binaryVariable = "HEED_TEST_BINARY"

var must, has, hasOnce, lacks = rig.Must, rig.Has, rig.HasOnce, rig.Lacks

func TestMain(m *testing.M) {
	status, err := runTests(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		status = 1
	}
	os.Exit(status)
}

func runTests(m *testing.M) (int, error) {
	if os.Getenv(binaryVariable) != "" {
		return runInsideNamespace(m), nil
	}
	if findClient() == "" {
		return m.Run(), nil
	}
	dir, err := os.MkdirTemp("", "heed-build-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	binary, err := rig.Build(dir)
	if err != nil {
		return 0, err
	}
	if err := os.Setenv(binaryVariable, binary); err != nil {
		return 0, err
	}
	if status, ok := runInNamespace(); ok {
		return status, nil
	}
	fmt.Println("no private network namespace here: the client is only pointed at loopback")
	return m.Run(), nil
}

// findClient returns the client that npm installed for this platform, or "".
func findClient() string {
	found, _ := filepath.Glob("node_modules/@anthropic-ai/claude-code-*/claude")
	if len(found) == 0 {
		return ""
	}
	path, _ := filepath.Abs(found[0])
	return path
}
