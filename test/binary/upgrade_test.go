//go:build unix

package binary

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"heed/internal/disk"
	"heed/test/rig"
)

// firstJournal returns a project as the first version of heed left it, and the
// folder of its journal. The journal's records are given the time written.
func firstJournal(t *testing.T, written func() time.Time) (*project, string) {
	p := newProject(t)
	archive, err := txtar.ParseFile(filepath.Join(rig.Checkout, "internal/upgrade/testdata/first-journal.txtar"))
	must(t, err)
	journal := filepath.Join(p.Home, ".local/state/heed", disk.Key(p.Dir, "memory"))
	unpack := func(folder, into string) {
		for _, file := range archive.Files {
			if name, ok := strings.CutPrefix(file.Name, folder+"/"); ok {
				text := strings.ReplaceAll(string(file.Data), "$ROOT", filepath.Dir(p.Dir))
				stamp := strconv.FormatInt(written().UnixMilli(), 10)
				text = regexp.MustCompile(`(?m)^\d{13}\t`).ReplaceAllString(text, stamp+"\t")
				must(t, os.MkdirAll(filepath.Dir(filepath.Join(into, name)), 0o700))
				must(t, os.WriteFile(filepath.Join(into, name), []byte(text), 0o600))
			}
		}
	}
	unpack("main", p.Dir)
	p.Commit("Add the memory")
	p.Run("git", "checkout", "-qb", "feature")
	unpack("feature", p.Dir)
	p.Commit("Add two corrections")
	p.Run("git", "checkout", "-q", "main")
	unpack("files", p.Dir)
	unpack("journal", journal)
	return p, journal
}

func TestFirstJournalOpensWhole(t *testing.T) {
	p, journal := firstJournal(t, time.Now)
	must(t, os.Remove(p.Path("memory/pricing/decision-log.md")))

	briefing := p.with("HEED_AGENT=pricing").start("new").context()
	hasOnce(t, "the briefing", briefing, "Use pnpm", "Fetch nothing", "in euros", "Cache prices", "Round prices")
	lacks(t, "the briefing", briefing, "Sign every commit")
	support := p.with("HEED_AGENT=support").start("other").context()
	has(t, "the other agent's briefing", support, "Prices change on Monday")
	has(t, "the review", p.Heed("review"), "shop on Sundays", "asks to share “Refunds", "always run the linter")
	has(t, "the correction", p.Heed("show", "8fcb0e7ff634"), "in 1 session")
	has(t, "the trace", p.Heed("trace", "3b116c4e"), "as pricing", "shown 5 entries", "at Bash", "label printer")
	p.Heed("undo", "3b116c4e")
	lacks(t, "the knowledge", p.Read("memory/pricing/knowledge-base.md"), "label printer", "Refunds")
	// A published decision has one copy.
	lacks(t, "the live log", p.Read("memory/pricing/decision-log.md"), "Round prices")
	if _, err := os.Stat(journal); err == nil {
		t.Error("the old journal is still there")
	}
}

func TestJournalOlderThanTheCloneWaitsForThePerson(t *testing.T) {
	p, journal := firstJournal(t, func() time.Time { return time.Now().Add(-time.Hour) })
	pricing := p.with("HEED_AGENT=pricing")

	r := pricing.start("first")
	lacks(t, "the briefing", r.context(), "in euros")
	has(t, "the message", r.SystemMessage, "heed restore --journal "+journal)
	lacks(t, "the next message", pricing.start("second").SystemMessage, "--journal")

	p.Heed("restore", "--journal", journal)
	has(t, "the briefing", pricing.start("third").context(), "in euros")
}

func TestJournalOfAnotherProjectIsLeftAlone(t *testing.T) {
	p, journal := firstJournal(t, time.Now)
	// An older clone takes the project's place.
	p.Run("sh", "-ec", "git checkout -qf --orphan other; git rm -qrf .; git branch -qD main feature; rm -rf memory")

	has(t, "the output", p.Heed("init", "--agent", "pricing")+p.start("s").SystemMessage, "--journal "+journal)
	briefing := p.with("HEED_AGENT=pricing").start("s2").context()
	lacks(t, "the briefing", briefing, "euros", "Cache prices", "Fetch nothing")
}
