package setup_test

import (
	"os"
	"strings"
	"testing"

	"heed/internal/project/projecttest"
	"heed/internal/setup"
)

const settings = ".claude/settings.json"

func TestInitAgainChangesNothing(t *testing.T) {
	for _, layout := range setup.Layouts() {
		t.Run(layout, func(t *testing.T) {
			o := projecttest.New(t, nil)
			first, err := setup.Init(o, setup.Plan{Layout: layout})
			if err != nil || len(first.Steps) == 0 {
				t.Fatalf("the first run gives %+v, %v", first, err)
			}
			again, err := setup.Init(o, setup.Plan{})
			if err != nil || len(again.Steps) > 0 {
				t.Errorf("the second run gives %+v, %v", again, err)
			}
		})
	}
}

func TestARefusedPlanWritesNothing(t *testing.T) {
	for cause, plan := range map[string]setup.Plan{
		"no layout":    {Layout: "wiki"},
		"no client":    {Clients: []string{"typewriter"}},
		"agent's name": {Agents: []string{"baker", "../up"}},
	} {
		o := projecttest.New(t, nil)
		if _, err := setup.Init(o, plan); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		if found, _ := os.ReadDir(o.Cwd); len(found) != 1 {
			t.Errorf("%s: the project holds %v, want only .git", cause, found)
		}
	}
}

func TestUninstallRestoresTheSettingsAndKeepsTheMemory(t *testing.T) {
	const before, lessons = "{\r\n\t\"model\": \"small\"\r\n}\r\n", "- Sift the flour\n"
	o := projecttest.New(t, map[string]string{settings: before, "memory/corrections.md": lessons})
	if _, err := setup.Init(o, setup.Plan{}); err != nil || !strings.Contains(projecttest.Read(o, settings), "hooks") {
		t.Fatalf("the hook is not registered: %v", err)
	}
	if _, err := setup.Uninstall(o, false, nil); err != nil {
		t.Fatal(err)
	}
	if got := projecttest.Read(o, settings); got != before {
		t.Errorf("the settings are %q, want %q", got, before)
	}
	if got := projecttest.Read(o, "memory/corrections.md"); got != lessons {
		t.Errorf("the corrections are %q", got)
	}
}
