package install

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// hooksFor returns a registration with hooks and allow rules.
func hooksFor(name string) Hooks {
	start := On("SessionStart", Launcher(name, "/")+"true", Timeout)
	tools := On("PreToolUse", Command(name), Timeout)
	tools.Matcher = "Bash|Edit"
	return Hooks{
		Program: name,
		Groups:  []Group{start, tools, On("Stop", Command(name), Timeout)},
		Allow: func(word string) []string {
			return []string{"Bash(" + word + " show *)", "Bash(" + word + " send *)"}
		},
	}
}

func register(t *testing.T, settings, name string) string {
	t.Helper()
	after, err := hooksFor(name).Register([]byte(settings))
	must(t, err)
	return string(after)
}

func unregister(t *testing.T, settings string) string {
	t.Helper()
	after, err := hooksFor("heed").Unregister([]byte(settings))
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
	hooks := w.some("{}", 1,
		member("SessionStart", groups()), member("Stop", groups()), member("Stop", groups()),
		member("Notification", groups()))
	allow := w.some("[]", 2,
		`"Bash(heed show *)"`, `"Bash(heed decide *)"`, `"Bash(hook send *)"`, `"Read(\u00e9)"`, `7`)
	permissions := w.some("{}", 1, member("allow", allow), member("deny", w.some("[]", 2, `"Bash(heed send *)"`)))
	return w.pick("", "", bom, " ") + w.some("{}", 0,
		member("hooks", hooks), member("permissions", permissions),
		member("env", `{"A": 1.50e0}`), member("Hooks", "3"),
	) + w.pick("", w.newline, "\n\n")
}

func TestUnregisterRestoresEveryByte(t *testing.T) {
	for seed := range uint64(1000) {
		w := writer{Rand: rand.New(rand.NewPCG(seed, 0))}
		w.colon, w.untidy = w.pick(": ", ":", " : "), w.IntN(4) == 0
		w.newline = w.pick("\n", "\r\n", "")
		if w.newline != "" {
			w.indent = w.pick("  ", "    ", "\t")
		}
		before := w.settings()
		after := register(t, before, "heed")
		renamed := register(t, after, "hook")
		found := Settings{Found: Find([]byte(after))}
		switch {
		case len(found.Programs()) != 3 || !strings.Contains(after, `"Bash(heed show *)"`):
			t.Fatalf("seed %d: not registered:\n%s", seed, after)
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
		after, err := hooksFor("heed").Register(before)
		must(t, err)
		got, err := hooksFor("heed").Unregister(after)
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
	const events = `"PreCompact": [{"hooks": [` + old + `]}], "Stop": [{"hooks": [` + other + `, ` + old + `]}]`
	after := register(t, `{"hooks": {`+events+`}}`, "heed")
	if strings.Contains(after, "heed_bin") || len(Find([]byte(after))) != 3 {
		t.Errorf("the old hooks were not replaced:\n%s", after)
	}
	if got, want := unregister(t, after), `{"hooks": { "Stop": [{"hooks": [`+other+`]}]}}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEditsAfterRegisterSurvive(t *testing.T) {
	after, err := hooksFor("heed").Register(nil)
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
		_, registerErr := hooksFor("heed").Register([]byte(settings))
		_, unregisterErr := hooksFor("heed").Unregister([]byte(settings))
		for _, err := range []error{registerErr, unregisterErr} {
			if err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%.40q: got %v, want %s", settings, err, want)
			}
		}
	}
}

func TestCommentsSurviveWhereTheClientAllowsThem(t *testing.T) {
	hooks := hooksFor("heed")
	hooks.Comments, hooks.Allow = true, nil
	for _, before := range []string{
		"// mine\n{\n}\n",
		"{\n  // nothing yet\n}\n",
		"{\n  /* a */ \"theme\": /* b */ \"dark\" // last\n}\n",
		"{\n  \"hooks\": {\n    // later\n  }\n}\n",
		"{\"hooks\": {\"enabled\": true, \"Stop\": [ /* none */ ]}}",
	} {
		after, err := hooks.Register([]byte(before))
		must(t, err)
		again, err := hooks.Register(after)
		must(t, err)
		restored, err := hooks.Unregister(after)
		must(t, err)
		slashes := strings.Count(before, "/*") + strings.Count(before, "// ")
		kept := strings.Count(string(after), "/* ") + strings.Count(string(after), "// ")
		if len(Find(WithoutComments(after))) != 3 || kept != slashes || !bytes.Equal(again, after) {
			t.Errorf("%q became:\n%s", before, after)
		}
		if string(restored) != before {
			t.Errorf("got back %q, want %q", restored, before)
		}
	}
}
