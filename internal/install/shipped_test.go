package install

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the shipped copies of the registration and the skill")

const checkout = "../.."

func TestShippedCopiesAreCurrent(t *testing.T) {
	settings, err := Register(nil, "heed")
	must(t, err)
	// A plugin can bring hooks but no allow rules.
	plugin, err := parse(settings)
	must(t, err)
	plugin.root().remove(func(n node) bool { return n.key != "hooks" })

	for name, want := range map[string]string{
		"examples/settings.json":             string(settings),
		"plugin/hooks/hooks.json":            string(plugin.bytes()),
		"plugin/skills/heed-review/SKILL.md": Skill("heed"),
	} {
		path := filepath.Join(checkout, name)
		if *update {
			must(t, os.WriteFile(path, []byte(want), 0o644))
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s is out of date: run go test ./internal/install -update", name)
		}
	}
}

func TestSkillUsesTheBinarysName(t *testing.T) {
	if text := Skill("hook"); !strings.Contains(text, "`hook review --json`") || strings.Contains(text, "`heed ") {
		t.Errorf("the skill for hook:\n%s", text)
	}
}
