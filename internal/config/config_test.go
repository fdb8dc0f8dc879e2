package config

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"heed/internal/problem"
	"heed/test/rig"
)

func TestALaterFileChangesOnlyWhatItSets(t *testing.T) {
	c := Default()
	const capture = "[[capture]]\nmatch = 'Bash'\nline = 'x'\n"
	rig.Must(t, errors.Join(c.Apply("user", "always = ['A.md']\n[budget]\nstart = 9\n"+capture)...))
	rig.Must(t, errors.Join(c.Apply("project", "[budget]\nprompt = 7\n[budget.subagents]\nExplore = 0\n"+capture)...))
	if c.Budget.Start != 9 || c.Budget.Prompt != 7 || len(c.Always) != 1 || len(c.Capture) != 2 {
		t.Errorf("got %+v", c)
	}
	if c.Budget.For("explore") != 0 || c.Budget.For("Plan") != Default().Budget.Subagent {
		t.Errorf("the budgets of subagents are %+v", c.Budget)
	}
}

func TestABadFileIsNamedAndChangesNothing(t *testing.T) {
	for text, want := range map[string]string{
		"daily_log = true\ncore_limit = \n":   "heed.toml:2: ",
		"daily_log = true\ncore_limit = -1\n": "negative",
		"core_limit = 'many'\n":               "core_limit",
		"auto_commit = 'always'\n":            `not "off", "commit" or "push"`,
		"[review]\nstale_days = 0\n":          "less than 1",
		"x = " + strings.Repeat("[", 5000):    "larger than the limit",
	} {
		c := Default()
		err := errors.Join(c.Apply("heed.toml", text)...)
		if err == nil || !strings.Contains(err.Error(), want) || !reflect.DeepEqual(c, Default()) {
			t.Errorf("%.40q gives %v and %+v", text, err, c)
		}
	}
}

func TestAMisspeltKeyCostsOnlyItself(t *testing.T) {
	c := Default()
	problems := c.Apply("heed.toml", "daily_log = true\ncore_limt = 10\n")
	if len(problems) != 1 || !problem.Minor(problems[0]) || !c.DailyLog {
		t.Fatalf("got %v and %+v", problems, c)
	}
	rig.Has(t, "the problem", problems[0].Error(), "heed.toml:2: ", `did you mean "core_limit"`)
}

func TestAProjectCannotReachOutsideItself(t *testing.T) {
	c := Default()
	problems := c.ApplyProject("heed.toml", "dir = '/etc'\nauto_commit = 'push'\ndaily_log = true\n")
	if len(problems) != 1 || c.Dir != "" || c.AutoCommit != "" || !c.DailyLog {
		t.Errorf("got %v and %+v", problems, c)
	}
}
