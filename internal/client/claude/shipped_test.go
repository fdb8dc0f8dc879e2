package claude

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"heed/internal/install"
)

var update = flag.Bool("update", false, "rewrite the shipped copies of the registration and the skills")

func TestShippedCopiesAreCurrent(t *testing.T) {
	text := func(hooks install.Hooks) string {
		settings, err := hooks.Register(nil)
		if err != nil {
			t.Fatal(err)
		}
		return string(settings)
	}
	plugin := Hooks("heed")
	plugin.Allow = nil // a plugin cannot bring allow rules
	copies := map[string]string{"examples/settings.json": text(Hooks("heed")), "plugin/hooks/hooks.json": text(plugin)}
	for _, skill := range install.Skills("heed") {
		copies["plugin/skills/"+skill.Name+"/SKILL.md"] = skill.Text
	}
	for name, want := range copies {
		path := filepath.Join("../../..", name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s is out of date: run go test ./internal/client/claude -update", name)
		}
	}
}
