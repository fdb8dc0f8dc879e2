// Command heed gives coding agents a memory made of plain markdown in git.
// With an event on stdin it is the hook; with a command it serves people and agents.
package main

import (
	"os"
	"path/filepath"
	"strings"

	"heed/internal/cli"
	"heed/internal/hook"
	_ "heed/internal/warm" // a quicker start
)

// version is set by the linker.
var version = "dev"

func main() {
	program := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	if cli.Wanted(os.Args[1:]) {
		os.Exit(cli.Run(program, version, os.Args[1:]))
	}
	hook.Run(program, os.Args[1:], os.Stdin, os.Stdout)
}
