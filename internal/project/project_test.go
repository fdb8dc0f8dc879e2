package project_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"heed/internal/project"
	"heed/internal/project/projecttest"
	"heed/internal/session"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

func fleet(t *testing.T) project.Options {
	files := map[string]string{"memory/pricing/corrections.md": "", "memory/support/corrections.md": ""}
	return projecttest.New(t, files)
}

func TestWhoseMemoryItIs(t *testing.T) {
	for _, c := range []struct{ flag, agentType, variable, scope, unknown string }{
		{flag: "Pricing", agentType: "support", variable: "support", scope: "pricing"},
		{agentType: "pricing", variable: "support", scope: "pricing"},
		{agentType: "Explore", variable: "support", scope: "support"},
		{variable: "pricng", unknown: "pricng"},
		{},
	} {
		o := fleet(t)
		o.Agent, o.AgentType = c.flag, c.agentType
		t.Setenv("HEED_AGENT", c.variable)
		if p := projecttest.Open(t, o); p.Scope() != c.scope || p.UnknownAgent() != c.unknown {
			t.Errorf("%+v: the scope is %q, and the unknown name %q", c, p.Scope(), p.UnknownAgent())
		}
	}
}

func TestAnAgentsCommandIsItsClaimants(t *testing.T) {
	o := fleet(t)
	o.Session, o.By = "s", entry.Agent
	claim := session.ClaimOf([]string{"learn", "x"})
	claim.Time, claim.Agent, claim.Exact = time.Now(), "support", true
	record := session.Record{Started: &session.Start{Agent: "pricing"}, Claims: []session.Claim{claim}}
	if err := projecttest.Open(t, o).Log.Add(record); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{"x": "support", "y": "pricing"} {
		if p, err := project.ForCommand(o, []string{"learn", text}); err != nil || p.Scope() != want {
			t.Errorf("learn %s is not %s's: %v", text, want, err)
		}
	}
	o.Agent = "support"
	if _, err := project.ForCommand(o, []string{"learn", "y"}); err == nil {
		t.Error("an agent acted as another")
	}
}

func TestSettingsAreLaidOverOneAnother(t *testing.T) {
	const settings = "auto_commit = 'push'\n[budget]\nstart = 2\nprompt = 2"
	o := projecttest.New(t, map[string]string{"memory/heed.toml": settings})
	personal := filepath.Join(os.Getenv("HOME"), ".config/heed/config.toml")
	projecttest.Write(t, personal, "[budget]\nprompt = 1\nsubagent = 1")
	t.Setenv("HEED_BUDGET", "3")
	c := projecttest.Open(t, o).Config
	if c.Budget.Start != 3 || c.Budget.Prompt != 2 || c.Budget.Subagent != 1 || c.AutoCommit != "" {
		t.Errorf("the settings are %+v", c)
	}
}

func TestASourceFolderCalledMemoryIsNone(t *testing.T) {
	onlyCode := projecttest.New(t, map[string]string{"memory/alloc.go": ""})
	if _, err := project.Open(onlyCode); !errors.Is(err, memory.ErrNone) {
		t.Errorf("got %v", err)
	}
}
