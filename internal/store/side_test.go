package store

import (
	"fmt"
	"strings"
	"testing"

	"heed/internal/project/projecttest"
	"heed/pkg/memory/entry"
)

func TestJobsSideBySideAllReachTheFilesAndTheLedger(t *testing.T) {
	const agents = 6
	files := map[string]string{}
	for i := range agents {
		files[fmt.Sprintf("memory/agent%d/corrections.md", i)] = "# Corrections\n\n"
	}
	o := projecttest.New(t, files)
	s := ForCommand(projecttest.Open(t, o))
	s.SideBySide(agents, func(s *Store, job int) {
		home := s.Memory.Home(fmt.Sprint("agent", job), entry.Correction)
		if _, err := s.Add(home, "", s.NewEntry(entry.Correction, fmt.Sprint("Rule number ", job))); err != nil {
			t.Error(err)
		}
	})
	if s.Changes != agents || len(s.Project.Faults) > 0 {
		t.Errorf("%d changes, and the faults %v", s.Changes, s.Project.Faults)
	}
	ledger := projecttest.Read(o, ".git/heed/kept/ledger.json")
	for i := range agents {
		rule, file := fmt.Sprint("Rule number ", i), fmt.Sprintf("memory/agent%d/corrections.md", i)
		if !strings.Contains(projecttest.Read(o, file), rule) || !strings.Contains(ledger, rule) {
			t.Errorf("%s or the ledger lacks %q", file, rule)
		}
	}
}
