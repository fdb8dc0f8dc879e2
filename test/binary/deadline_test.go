//go:build unix

package binary

import (
	"os"
	"path/filepath"
	"testing"
)

// A git that hangs holds the hook up before it has come to the prompt.
func TestLineWaitsWhenTheDeadlineHits(t *testing.T) {
	p := newProject(t)
	p.Heed("init")
	p.Commit("Add the memory")
	must(t, os.WriteFile(filepath.Join(p.Home, "git"), []byte("#!/bin/sh\nexec sleep 5 >/dev/null 2>&1\n"), 0o700))

	late := p.with("PATH="+p.Home+":/usr/bin:/bin").prompt("s", "remember: Never push on Fridays")

	has(t, "the message", late.SystemMessage, "gave up", "waits in the journal")
	has(t, "the next briefing", p.start("s2").context(), "Never push on Fridays")
	hasOnce(t, "the corrections", p.Read("memory/corrections.md"), "Never push on Fridays")
}
