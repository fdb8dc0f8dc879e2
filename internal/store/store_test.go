package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/effect"
	"heed/internal/project"
	"heed/internal/project/projecttest"
	"heed/pkg/capture"
	"heed/pkg/memory/entry"
)

const facts = "memory/knowledge-base.md"

func addFact(t *testing.T, o project.Options, text string) *entry.Entry {
	t.Helper()
	s := ForCommand(projecttest.Open(t, o))
	e := s.NewEntry(entry.Knowledge, text)
	if _, err := s.Add(s.Memory.File(facts), Header(entry.Knowledge), e); err != nil {
		t.Fatal(err)
	}
	return e
}

func TestAnAppendGivesTheLineThatAReadDoes(t *testing.T) {
	o := projecttest.New(t, map[string]string{facts: "# Facts\r\n\r\n"})
	for i := range 5 {
		if i == 3 { // an edit by hand between two appends
			text := "Typed on top.\r\n\r\n" + projecttest.Read(o, facts)
			projecttest.Write(t, filepath.Join(o.Cwd, facts), text)
		}
		e := addFact(t, o, fmt.Sprint("Fact number ", i))
		if line := strings.Split(projecttest.Read(o, facts), "\r\n")[e.Line-1]; !strings.Contains(line, e.Text) {
			t.Errorf("%q is said to be at the line %q", e.Text, line)
		}
	}
}

func TestAnEntryIsAddedOnce(t *testing.T) {
	o := projecttest.New(t, map[string]string{facts: ""})
	for range 3 {
		addFact(t, o, "Deploys go out on Tuesdays")
	}
	if text := projecttest.Read(o, facts); strings.Count(text, "Tuesdays") != 1 {
		t.Errorf("the file is %q", text)
	}
}

func TestEveryWriteOfASessionIsRecorded(t *testing.T) {
	o := projecttest.New(t, map[string]string{facts: ""})
	o.Session = "s"
	addFact(t, o, "One")
	addFact(t, o, "Two")
	var recorded string
	for _, r := range projecttest.Open(t, o).Log.Read() {
		if r.Changed != nil {
			recorded += fmt.Sprint(r.Changed.Hunks)
		}
	}
	if !strings.Contains(recorded, "One") || !strings.Contains(recorded, "Two") {
		t.Errorf("recorded: %s", recorded)
	}
}

func TestAPreviewIsWhatIsThenWritten(t *testing.T) {
	o := projecttest.New(t, map[string]string{"memory/corrections.md": ""})
	for _, e := range []effect.Effect{
		effect.Remember{Text: "Write dates as ISO"},
		effect.LogDecisions{Decisions: []capture.Decision{{Text: "Poll instead", Commit: "530e707"}}},
	} {
		s := ForHook(projecttest.Open(t, o))
		addition := s.Preview(e)[0]
		if strings.Contains(projecttest.Read(o, addition.Path), addition.Text) {
			t.Errorf("previewing wrote %q", addition.Text)
		}
		if _, err := s.Apply(e); err != nil || !strings.Contains(projecttest.Read(o, addition.Path), addition.Text) {
			t.Errorf("%s lacks %q: %v", addition.Path, addition.Text, err)
		}
	}
}

func TestADecisionThatCannotBeWrittenWaits(t *testing.T) {
	o := projecttest.New(t, map[string]string{"memory/corrections.md": "", "memory/decision-log.md/in-the-way": ""})
	log := effect.LogDecisions{Decisions: []capture.Decision{{Text: "Poll instead"}}}
	if _, err := ForHook(projecttest.Open(t, o)).Apply(log); err == nil {
		t.Fatal("the write did not fail")
	}
	if err := os.RemoveAll(filepath.Join(o.Cwd, "memory/decision-log.md")); err != nil {
		t.Fatal(err)
	}
	ForHook(projecttest.Open(t, o)).Flush()
	if text := projecttest.Read(o, "memory/decision-log.md"); !strings.Contains(text, "Poll instead") {
		t.Errorf("the log is %q", text)
	}
}
