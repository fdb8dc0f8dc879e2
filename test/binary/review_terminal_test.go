//go:build unix

package binary

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"heed/test/rig"
)

func walk(p *project) rig.Terminal {
	return p.OpenTerminal("sh", "-c", "heed review; echo ended with $?; cat")
}

func TestWalkDoesWhatEachKeySays(t *testing.T) {
	p := newProject(t)
	knowledge("- @99@: Staging is on port 8443\n- @98@: Deploys go out on Tuesdays\n- @97@: Refunds need the ledger\n" +
		"- @96@: Labels are 4x6\n- @95@: Mugs are blue\n")(p)
	p.Write("../editor", `sed -i.old s/blue/red/ "$2"`)
	term := walk(p.with("EDITOR=sh " + p.Path("../editor")))
	for i, key := range []string{"a", "d", "s", "f", "e"} {
		term.Await(fmt.Sprintf("%d/5 stale", i+1))
		term.Press("x", key)
	}
	has(t, "the screen", term.Await("ended with 0"), "[a] confirm that it still holds", "[f] forget it",
		"Left for the next review: 2 findings")
	has(t, "the colours", term.Colours(), "\x1b[")
	has(t, "the knowledge", p.Read("memory/knowledge-base.md"), "8443 <!-- confirmed:2 checked:", "Mugs are red")
	has(t, "the archive", p.Read("memory/archive/*.md"), "Labels are 4x6")
	has(t, "the next review", p.Heed("review"), "Refunds need")
	lacks(t, "the next review", p.Heed("review"), "Tuesdays", "8443", "Labels")
}

func TestWalkSavesALineAsItIsReworded(t *testing.T) {
	p := newProject(t)
	daily(1, "- Lesson: write all the dates as ISO")(p)
	term := walk(p)
	term.Await("[q]uit?")
	term.Press("w")
	term.Await("> write all")
	term.Press("C-u")
	term.Enter("Write every date as YYYY-MM-DD")
	term.Await("ended with 0")
	has(t, "the core file", p.Read("memory/MEMORY.md"), "Write every date as YYYY-MM-DD")
	has(t, "the next review", p.Heed("review"), "Nothing to review")
}

func TestWalkSavesTheRuleThatIsTypedForAPattern(t *testing.T) {
	p := newProject(t)
	decisions(numbered(3, "- @1@: Skipped listing # — margin under five percent"))(p)
	term := walk(p)
	term.Await("[q]uit?")
	term.Press("a", "w")
	term.Await("   >")
	term.Enter("Leave out thin margins")
	term.Await("ended with 0")
	has(t, "the corrections", p.Read("memory/corrections.md"), ": Leave out thin margins <")
	has(t, "the next review", p.Heed("review"), "Nothing to review")
}

func TestWalkAsksAgainAfterAGuardThatCannotWork(t *testing.T) {
	p := newProject(t)
	corrections("- The load suite is billed per run <!-- confirmed:2 -->")(p)
	term := walk(p)
	term.Await("[q]uit?")
	term.Press("a", "w") // there is no guard to accept
	term.Await("   >")
	term.Enter("Bash(make load")
	term.Await("cannot work")
	term.Press("w")
	term.Enter("Bash(make load *)")
	term.Await("ended with 0")
	has(t, "the corrections", p.Read("memory/corrections.md"), "confirmed:2 -->\n  - block: `Bash(make load *)`")
}

func TestWalkNeverForgetsBothSidesOfAClash(t *testing.T) {
	p := newProject(t)
	corrections("- @3@: Retry at most 5 times\n- @2@: Retry at most 50 times\n- @1@: Retry at most 500 times\n")(p)
	term := walk(p)
	has(t, "the screen", term.Await("[q]uit?"), "1/2 clash", "[f] forget “Retry at most 5 times”")
	term.Press("a", "o") // the second clash, of 50 with 500, is then settled too
	lacks(t, "the screen", term.Await("ended with 0"), "2/2")
	has(t, "the corrections", p.Read("memory/corrections.md"), "5 times", "500 times")
	lacks(t, "the corrections", p.Read("memory/corrections.md"), "50 times")
}

func TestReviewWrapsAtWords(t *testing.T) {
	p := newProject(t)
	knowledge("- @99@: " + strings.Repeat("Abracadabra ", 9))(p)
	screen := p.OpenTerminal("sh", "-c", "stty cols 40; heed review; cat").Await("[q]uit?")
	has(t, "the screen", screen, "\n   Abracadabra Abracadabra Abracadabra\n")
}

func TestLongWorkShowsProgressAndClearsIt(t *testing.T) {
	p := newMemory(t)
	// This git holds the command up until the test has seen the screen.
	const slowGit = "#!/bin/sh\nuntil [ -e '%s' ]; do sleep 0.05; done\nexec '%s' \"$@\"\n"
	p.Write("../slow/git", fmt.Sprintf(slowGit, p.Path("../seen"), rig.Program(t, "git")))
	must(t, os.Chmod(p.Path("../slow/git"), 0o755))
	term := p.OpenTerminal("sh", "-c", `PATH="$0:$PATH" heed diff; echo ended; cat`, p.Path("../slow"))
	term.Await("Working through")
	p.Write("../seen", "")
	screen := term.Await("ended")
	has(t, "the screen", screen, "Since ")
	lacks(t, "the screen", screen, "Working through")
}

func TestDryRunAndSearchOnATerminal(t *testing.T) {
	p := newMemory(t)
	const script = "heed --event SessionStart; heed search pushing; echo ended; cat"
	term := p.OpenTerminal("sh", "-c", script)
	has(t, "the screen", oneSpace(term.Await("ended")), "- Never push to main",
		"SECTION ENTRIES TOKENS LEFT OUT correction 1", "of 1,500 tokens; left out: nothing")
	if !regexp.MustCompile(`Never (\x1b\[[\d;]+m)+push\x1b`).MatchString(term.Colours()) {
		t.Errorf("the match is not highlighted: %q", term.Colours())
	}
	term = p.with("NO_COLOR=1").OpenTerminal("sh", "-c", script)
	term.Await("ended")
	lacks(t, "the screen", term.Colours(), "\x1b[")
}
