package view

import (
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/project/projecttest"
)

func TestAKeptBriefingFollowsAHandEdit(t *testing.T) {
	o := projecttest.New(t, map[string]string{"memory/corrections.md": "- Never push to main\n"})
	briefing := func() string { return Of(projecttest.Open(t, o)).UsualBriefing().Text }
	if made, kept := briefing(), briefing(); made != kept || !strings.Contains(kept, "Never push") {
		t.Errorf("made %q, and kept %q", made, kept)
	}
	projecttest.Write(t, filepath.Join(o.Cwd, "memory/corrections.md"), "- Never pull on main\n")
	if edited := briefing(); !strings.Contains(edited, "Never pull") || strings.Contains(edited, "Never push") {
		t.Errorf("after the edit it is %q", edited)
	}
}

func TestAnAgentSeesNoOtherAgentsFiles(t *testing.T) {
	o := projecttest.New(t, map[string]string{
		"memory/shared/corrections.md": "", "memory/pricing/corrections.md": "", "memory/support/corrections.md": "",
	})
	var paths []string
	for _, f := range Of(projecttest.Open(t, o)).Files("pricing") {
		paths = append(paths, f.Path)
	}
	if got := strings.Join(paths, " "); got != "memory/pricing/corrections.md memory/shared/corrections.md" {
		t.Errorf("pricing reads %s", got)
	}
}

func TestABadCaptureRuleCostsOnlyItself(t *testing.T) {
	settings := "[[capture]]\nmatch = 'Bash('\nline = 'x'\n[[capture]]\nmatch = 'Bash(make *)'\nline = 'Made'\n"
	o := projecttest.New(t, map[string]string{"memory/heed.toml": settings})
	if rules, faults := Of(projecttest.Open(t, o)).CaptureRules(); len(rules) != 1 || len(faults) != 1 {
		t.Errorf("%d rules, and the faults %v", len(rules), faults)
	}
}

func TestKeptSubjectsFollowTheKnowledge(t *testing.T) {
	o := projecttest.New(t, map[string]string{"memory/corrections.md": "", "memory/ports.md": "- It is 80\n"})
	subjects := func(now string) string {
		v := Of(projecttest.Open(t, o))
		defer v.Refresh()
		return strings.Join(v.keptSubjects(func() []string { return []string{now, "hosts"} }), ",")
	}
	subjects("ports")
	projecttest.Write(t, filepath.Join(o.Cwd, "memory/decision-log.md"), "- 2027-01-04: Use Go\n")
	if got := subjects("other"); got != "ports,hosts" {
		t.Errorf("after a decision they are %s", got)
	}
	projecttest.Write(t, filepath.Join(o.Cwd, "memory/ports.md"), "- It is 81\n")
	if got := subjects("other"); got != "other,hosts" {
		t.Errorf("after a change of the knowledge they are %s", got)
	}
}
