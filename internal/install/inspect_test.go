package install

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestInspectRecognisesHandWrittenCommands(t *testing.T) {
	for command, want := range map[string]bool{
		"heed": true, "hook": true, "~/go/bin/hook": true, "exec heed": true, "heed || true": true,
		"heed --agent pricing": true, "HEED_TASK='set prices' heed": true, `"$HOME/my tools/heed"`: true,
		`C:\tools\heed.exe`: true, "heed 2>/dev/null": true,
		"heed commit --push": false, "echo heed": false, "./scripts/hook": false, "heedless": false, "A=1": false, "": false,
	} {
		encoded, err := json.Marshal(command)
		must(t, err)
		found, err := Inspect(fmt.Appendf(nil, `{"hooks": {"Stop": [{"hooks": [{"command": %s}]}]}}`, encoded))
		if got := reflect.DeepEqual(found.Commands["Stop"], []string{command}); err != nil || got != want {
			t.Errorf("%q: recognised = %v, %v; want %v", command, got, err, want)
		}
	}
}

func TestInspect(t *testing.T) {
	for settings, want := range map[string]Settings{
		``:                           {},
		`{"disableAllHooks": true}`:  {HooksDisabled: true},
		`{"disableAllHooks": false}`: {},
		`{"enabledPlugins": {"heed@heed": true, "b@c": false}}`:                       {Plugin: true},
		`{"enabledPlugins": {"heed@heed": false, "heedless@heed": true}}`:             {},
		`{"permissions": {"allow": ["Bash(heed:*)"]}}`:                                {Allowed: true},
		`{"permissions": {"allow": ["Bash"]}}`:                                        {Allowed: true},
		`{"permissions": {"allow": ["Bash(heed show *)"]}}`:                           {},
		`{"hooks": {"Stop": [{"hooks": [{"command": "heed", "args": ["commit"]}]}]}}`: {},
	} {
		got, err := Inspect([]byte(settings))
		if len(got.Commands) == 0 {
			got.Commands = nil
		}
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v; want %+v", settings, got, err, want)
		}
	}
}

func TestRegisteredNeedsEveryEventInAValidFile(t *testing.T) {
	whole := register(t, "{}", "hook")
	for settings, want := range map[string]bool{
		whole:       true,
		bom + whole: true,
		whole + ",": false,
		strings.Replace(whole, `"PreToolUse"`, `"PreCompact"`, 1): false,
		`{"note": "heed"}`: false,
	} {
		if got := Registered([]byte(settings)); got != want {
			t.Errorf("got %v, want %v for\n%s", got, want, settings)
		}
	}
}

func TestTrustedNeedsTheFolderItself(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	must(t, os.Mkdir(filepath.Join(dir, "a.b"), 0o755))
	state := fmt.Appendf(nil, `{"projects": {%q: {"hasTrustDialogAccepted": true}, %q: {"hasTrustDialogAccepted": false}}}`,
		filepath.ToSlash(dir)+"/a.b", filepath.ToSlash(dir))
	for folder, want := range map[string]bool{"a.b": true, "a.b/below": false, "a": false, ".": false} {
		if got := Trusted(state, filepath.Join(dir, folder)); got != want {
			t.Errorf("%s: got %v, want %v", folder, got, want)
		}
	}
}

func BenchmarkRegistered(b *testing.B) {
	settings, _ := Register(nil, "heed")
	for b.Loop() {
		Registered(settings)
	}
}
