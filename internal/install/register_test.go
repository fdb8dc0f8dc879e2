package install

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"heed/internal/client/claude"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func register(t *testing.T, settings, name string) string {
	t.Helper()
	after, err := Register([]byte(settings), name)
	must(t, err)
	return string(after)
}

func unregister(t *testing.T, settings string) string {
	t.Helper()
	after, err := Unregister([]byte(settings))
	must(t, err)
	return string(after)
}

// A writer makes up settings files, in a style of its own.
type writer struct {
	*rand.Rand
	newline, indent, colon string
	untidy                 bool
}

func (w writer) pick(choices ...string) string { return choices[w.IntN(len(choices))] }

func (w writer) space(depth int) string {
	if w.untidy {
		return w.pick("", " ", "\t", "\n", "\r\n  ", "\n\n ")
	}
	return w.newline + strings.Repeat(w.indent, depth)
}

// some returns a random selection of items, in random order, in brackets.
func (w writer) some(brackets string, depth int, items ...string) string {
	var kept []string
	for _, i := range w.Perm(len(items))[:w.IntN(len(items)+1)] {
		kept = append(kept, w.space(depth+1)+items[i])
	}
	if len(kept) == 0 {
		return brackets[:1] + w.pick("", "", " ", w.space(depth)) + brackets[1:]
	}
	return brackets[:1] + strings.Join(kept, w.pick(",", ",", " ,")) + w.space(depth) + brackets[1:]
}

func (w writer) settings() string {
	member := func(key, value string) string { return `"` + key + `"` + w.colon + value }
	groups := func() string {
		return w.some("[]", 2, `{"matcher": "Bash", "hooks": [{"type": "command", "command": "lint && echo <ok>"}]}`,
			`{"hooks": []}`, `{"hooks": [{"type": "command", "command": "heed"}]}`, `null`)
	}
	hooks := w.some("{}", 1, member("SessionStart", groups()), member("Stop", groups()), member("Stop", groups()), member("Notification", groups()))
	allow := w.some("[]", 2, `"Bash(heed show *)"`, `"Bash(heed decide *)"`, `"Bash(hook send *)"`, `"Read(\u00e9)"`, `7`)
	permissions := w.some("{}", 1, member("allow", allow), member("deny", w.some("[]", 2, `"Bash(heed send *)"`)))
	return w.pick("", "", bom, " ") + w.some("{}", 0,
		member("hooks", hooks), member("permissions", permissions), member("env", `{"A": 1.50e0}`), member("Hooks", "3"),
	) + w.pick("", w.newline, "\n\n")
}

func TestUnregisterRestoresEveryByte(t *testing.T) {
	for seed := range uint64(1000) {
		w := writer{Rand: rand.New(rand.NewPCG(seed, 0))}
		w.colon, w.untidy = w.pick(": ", ":", " : "), w.IntN(4) == 0
		if w.newline = w.pick("\n", "\r\n", ""); w.newline != "" {
			w.indent = w.pick("  ", "    ", "\t")
		}
		before := w.settings()
		after := register(t, before, "heed")
		renamed := register(t, after, "hook")
		found, err := Inspect([]byte(after))
		switch {
		case err != nil || !found.Allowed || !Registered([]byte(after)):
			t.Fatalf("seed %d: not registered (%v):\n%s", seed, err, after)
		case register(t, after, "heed") != after:
			t.Fatalf("seed %d: a second Register changed:\n%s", seed, after)
		case renamed != register(t, before, "hook"):
			t.Fatalf("seed %d: the old name left traces:\n%s", seed, renamed)
		case unregister(t, after) != before:
			t.Fatalf("seed %d: got\n%q\nwant\n%q", seed, unregister(t, after), before)
		case unregister(t, before) != before:
			t.Fatalf("seed %d: Unregister changed a file that heed never touched:\n%s", seed, before)
		}
	}
}

func TestOnlyAFileThatHeedMadeIsRemoved(t *testing.T) {
	for _, before := range [][]byte{nil, {}, []byte("\n"), []byte("{}"), []byte(bom), []byte("{\n}\n")} {
		after, err := Register(before, "heed")
		must(t, err)
		got, err := Unregister(after)
		if err != nil || !bytes.Equal(got, before) || (got == nil) != (before == nil) {
			t.Errorf("got %#v, %v; want %#v", got, err, before)
		}
	}
}

func TestRegisterFollowsTheFilesLayout(t *testing.T) {
	const compact = `{"hooks":{"Stop":[{"hooks":[]}],"SessionEnd":[]},"permissions":{"deny":["Read"]}}`
	layouts := map[string]func(string) string{"compact": func(text string) string {
		var out bytes.Buffer
		must(t, json.Compact(&out, []byte(text)))
		return out.String()
	}}
	for _, indent := range []string{"  ", "    ", "\t"} {
		for _, newline := range []string{"\n", "\r\n"} {
			layouts[fmt.Sprintf("%q", newline+indent)] = func(text string) string {
				var out bytes.Buffer
				must(t, json.Indent(&out, []byte(strings.TrimSpace(text)), "", indent))
				return strings.ReplaceAll(out.String()+"\n", "\n", newline)
			}
		}
	}
	for name, lay := range layouts {
		if got := register(t, lay(compact), "heed"); got != lay(got) {
			t.Errorf("%s: the layout is mixed:\n%s", name, got)
		}
	}
}

func TestRegisterReplacesAnOutdatedRegistration(t *testing.T) {
	const other = `{"type": "command", "command": "notify"}`
	const old = `{"type": "command", "command": "heed_bin=heed; p=; exec heed", "timeout": 1}`
	after := register(t, `{"hooks": {"PreCompact": [{"hooks": [`+old+`]}], "Stop": [{"hooks": [`+other+`, `+old+`]}]}}`, "heed")
	found, err := Inspect([]byte(after))
	must(t, err)
	for event, commands := range found.Commands {
		if len(commands) != 1 || commands[0] != Command("heed") {
			t.Errorf("%s runs %q", event, commands)
		}
	}
	if len(found.Commands) != len(claude.Events()) {
		t.Errorf("registered for %d events, want %d", len(found.Commands), len(claude.Events()))
	}
	if got, want := unregister(t, after), `{"hooks": { "Stop": [{"hooks": [`+other+`]}]}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEditsAfterRegisterSurvive(t *testing.T) {
	after, err := Register(nil, "heed")
	must(t, err)
	edited := strings.Replace(string(after), `send *)"`, `send *)",`+"\n      "+`"Read"`, 1)
	if register(t, edited, "heed") != edited {
		t.Error("Register rearranged a current registration")
	}
	want := "{\n  \"permissions\": {\n    \"allow\": [\n      \"Read\"\n    ]\n  }\n}\n"
	if got := unregister(t, edited); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheRecordCannotBringInSettings(t *testing.T) {
	after := register(t, `{"model": "a", "permissions": {}}`, "heed")
	forged := strings.Replace(after, `"{}"`, `"{\"allow\": [\"Bash\"]}"`, 1)
	if got := unregister(t, forged); forged == after || got != `{"model": "a"}` {
		t.Errorf("got %s", got)
	}
}

func TestBadSettingsAreRefusedWithLineAndCause(t *testing.T) {
	for settings, want := range map[string]string{
		"{\n\"a\": 1,\n}":                       "line 3: not valid JSON",
		"{\n// note\n}":                         "line 2: not valid JSON",
		"{\n\"a\": [":                           "line 2: not valid JSON",
		"{}\n{}":                                "line 2: not valid JSON",
		"{\n<<<<<<< HEAD\n}":                    "line 2: not valid JSON",
		strings.Repeat("[", 1<<20):              "line 1: not valid JSON",
		"\xff\xfe{\x00}\x00":                    "line 1: the file is UTF-16",
		"\x00{\x00}":                            "line 1: the file is UTF-16",
		"[]":                                    "line 1: the settings must be an object",
		"null":                                  "line 1: the settings must be an object",
		"{\n\"hooks\": []}":                     "line 2: hooks must be an object",
		"{\"hooks\": {\n\n\"Stop\": {}}}":       "line 3: hooks.Stop must be an array",
		`{"permissions": null}`:                 "line 1: permissions must be an object",
		bom + `{"permissions": {"allow": "a"}}`: "line 1: permissions.allow must be an array",
	} {
		_, registerErr := Register([]byte(settings), "heed")
		_, unregisterErr := Unregister([]byte(settings))
		_, inspectErr := Inspect([]byte(settings))
		for _, err := range []error{registerErr, unregisterErr, inspectErr} {
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%.40q: got %v, want %s", settings, err, want)
			}
		}
	}
}
