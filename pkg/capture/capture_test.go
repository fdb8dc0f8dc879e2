package capture

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"heed/internal/client/claude"
	"heed/pkg/event"
	"heed/pkg/guard"
)

type object = map[string]any

const project = "/home/dev/project"

// offline is the context of an event whose repository is on another machine.
func offline(t testing.TB, root, message string) Context {
	t.Helper()
	e, err := claude.ParseAs("", message)
	if err != nil {
		t.Fatal(err)
	}
	return Context{
		Subject:  &guard.Subject{Call: &e.Call, Root: root, Cwd: e.Cwd, Home: "/home/dev"},
		IsMemory: func(path string) bool { return strings.HasPrefix(path+"/", root+"/memory/") },
		Git:      func(string, ...string) (string, error) { return "", errors.New("no repository") },
	}
}

func encode(t testing.TB, message object) string {
	t.Helper()
	text, err := json.Marshal(message)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func toolEvent(t testing.TB, tool string, input, response object) string {
	return encode(t, object{"cwd": project, "tool_name": tool, "tool_input": input, "tool_response": response})
}

// shellEvent takes an output that begins "Exit code" for a failure.
func shellEvent(t testing.TB, cwd, script, output string) string {
	e := object{"cwd": cwd, "tool_name": "Bash", "tool_input": object{"command": script}}
	if strings.HasPrefix(output, "Exit code") {
		e["error"] = output
	} else {
		e["tool_response"] = object{"stdout": output}
	}
	return encode(t, e)
}

func texts(decisions []Decision) string {
	var lines []string
	for _, d := range decisions {
		lines = append(lines, d.Text)
	}
	return strings.Join(lines, "\n")
}

func decide(t testing.TB, c Context) []Decision {
	t.Helper()
	decisions, err := FromCall(c)
	if err != nil {
		t.Fatal(err)
	}
	return decisions
}

func TestRecordedPayloads(t *testing.T) {
	const sqlite = "Use SQLite instead of Postgres — One file, no server to run."
	const plan = "Approved plan: Storage plan — Use SQLite, not Postgres: no server to run."
	database := Decision{Text: "Chose SQLite (asked: Which database should we use?) — One file, no server"}
	want := map[string][]Decision{
		"PostToolUse.AskUserQuestion":              {database},
		"PostToolUse.AskUserQuestion-multi":        {database, {Text: "Chose Linux, macOS (asked: Which platforms?)"}},
		"PostToolUse.AskUserQuestion-free-text":    {{Text: "Chose In-memory SQLite (asked: And for tests?)"}},
		"PostToolUse.Bash-git-commit":              {{Text: sqlite, Commit: "530e707", Branch: "main"}},
		"PostToolUse.Bash-git-commit-v2.1.358":     {{Text: sqlite, Commit: "063fe22", Branch: "main"}},
		"PostToolUse.Bash-git-commit-quiet":        {{Text: "quiet"}},
		"PostToolUse.Bash-npm-install":             {{Text: "Added dependency ./vendor/left-pad (npm)"}},
		"PostToolUse.ExitPlanMode":                 {{Text: plan}},
		"PostToolUseFailure.Bash-commit-then-fail": {{Text: "ok", Commit: "c4aaa77", Branch: "main"}},
	}
	files, _ := filepath.Glob("../../testdata/payloads/PostToolUse*.json")
	for _, file := range files {
		payload, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(file), ".json")
		if got := decide(t, offline(t, project, string(payload))); !slices.Equal(got, want[name]) {
			t.Errorf("%s gives %v, want %v", name, got, want[name])
		}
		delete(want, name)
	}
	if len(want) > 0 {
		t.Errorf("payloads are missing: %v", want)
	}
}

func TestScripts(t *testing.T) {
	const pull = "https://github.com/a/b/pull/42"
	for _, c := range []struct{ script, output, want string }{
		{"pnpm add -D vitest @types/node", "", "Added dev dependencies vitest, @types/node (pnpm)"},
		{"cd web && npm rm left-pad", "", "Removed dependency left-pad (npm)"},
		{"pnpm --filter web add zod", "", "Added dependency zod (pnpm)"},
		{"yarn workspace web add zod", "", "Added dependency zod (yarn)"},
		{"python3 -m pip install -q 'httpx>=0.27' 2>&1 | tail -1", "", "Added dependency httpx>=0.27 (pip)"},
		{"uv add --group docs mkdocs", "", "Added dependency mkdocs (uv)"},
		{"go get example.com/a@v1.2.0 && go mod tidy", "", "Added dependency example.com/a@v1.2.0 (go)"},
		{"go get example.com/a@none", "", "Removed dependency example.com/a (go)"},
		{"cargo add serde --features derive", "", "Added dependency serde (cargo)"},
		{"composer require a/b", "", "Added dependency a/b (composer)"},
		{"dotnet add App.csproj package Dapper", "", "Added dependency Dapper (dotnet)"},
		{"flutter pub add http", "", "Added dependency http (flutter)"},
		{
			"npm i zod && npm test", "Exit code 1\nadded 1 package in 1s\nnpm error test failed",
			"Added dependency zod (npm)",
		},
		{"npm i nope", "Exit code 1\nnpm error 404", ""},
		{"npm i nope 2>&1 | tail -1", "npm error A complete log is in x", ""},
		{"npm i nope >/dev/null 2>&1 || true", "", ""},
		{"npm install", "added 200 packages", ""},
		{"npm install -g tsx; yarn global add tsx; go install a/b@latest; cargo install x", "", ""},
		{"pip install -r requirements.txt -e '.[dev]' && pip install -U pip && pip install .", "", ""},
		{"pip install httpx", "Requirement already satisfied: httpx", ""},
		{"go get -u ./... && npm i --dry-run a && npm i $X", "", ""},
		{"cd /tmp/try && npm i zod", "", ""},
		{"echo npm install zod; cat <<E\ngit commit -m a\nE", "", ""},
		{
			"gh pr create -t 'Cache prices' -b '## Summary\n- Fewer calls\n- Less cost\n\n## Tests'", pull,
			"Opened pull request #42: Cache prices — Fewer calls; Less cost",
		},
		{"gh pr create --fill | cat", pull, "Opened pull request #42"},
		{"gh pr create -t a", "Exit code 1\na pull request already exists:\n" + pull, ""},
		{"bin/rails g migration AddSku sku:string", "", "Added migration AddSku"},
		{"uv run alembic revision --autogenerate -m 'add sku'", "", "Added migration add sku"},
		{"npx prisma migrate dev --name add_sku", "", "Added migration add_sku"},
		{
			"python manage.py makemigrations", "  shop/migrations/0002_sku.py",
			"Added migration shop/migrations/0002_sku.py",
		},
		{"python manage.py makemigrations && python manage.py migrate", "No changes detected", ""},
		{"git merge --no-ff cache", "Merge made by the 'ort' strategy.", "Merge branch 'cache'"},
		{"git add memory && git commit -qm 'Note the limit'", "", ""},
		{"false && git commit -qm 'Drop Redis'", "Exit code 1", ""},
	} {
		if got := texts(decide(t, offline(t, project, shellEvent(t, project, c.script, c.output)))); got != c.want {
			t.Errorf("%q gives %q, want %q", c.script, got, c.want)
		}
	}
}

func TestNewFiles(t *testing.T) {
	const adr = "# Use SQLite\n\nStatus: accepted\n\n## Context\n\nWe are small.\n\n" +
		"## Decision\n\nOne file is enough.\n"
	for _, c := range []struct{ name, kind, content, want string }{
		{
			"db/migrations/002_sku.sql", "create", "-- Prices need a SKU.\nALTER",
			"Added migration db/migrations/002_sku.sql — Prices need a SKU.",
		},
		{
			"db/migrate/20270102_sku.rb", "create", "# frozen_string_literal: true",
			"Added migration db/migrate/20270102_sku.rb",
		},
		{
			"docs/adr/0003-sqlite.md", "create", adr,
			"Added decision record docs/adr/0003-sqlite.md: Use SQLite — One file is enough.",
		},
		{"db/migrations/002_sku.sql", "update", "", ""},
		{"db/migrations/002_sku.down.sql", "create", "", ""},
		{"shop/migrations/__init__.py", "create", "", ""},
		{"internal/migrate/run.go", "create", "", ""},
		{"docs/adr/README.md", "create", adr, ""},
		{"memory/decisions/a.md", "create", adr, ""},
		{"../other/migrations/1.sql", "create", "", ""},
	} {
		input := object{"file_path": project + "/" + c.name, "content": c.content}
		e := toolEvent(t, "Write", input, object{"type": c.kind})
		if got := texts(decide(t, offline(t, project, e))); got != c.want {
			t.Errorf("%s of %s gives %q, want %q", c.kind, c.name, got, c.want)
		}
	}
}

func TestOperatorRules(t *testing.T) {
	input := object{"sku": 4421, "price": 28.99, "password": "swordfish", "note": "a\nb"}
	e := toolEvent(t, "mcp__shop__set_price", input, object{"was": 30})
	for template, want := range map[string]string{
		"Set price of SKU {tool_input.sku} to {tool_input.price}": "Set price of SKU 4421 to 28.99",
		"{{ tool_input.sku }}: {price}, was {tool_response.was}":  "4421: 28.99, was 30",
		"{tool_name} with {password}, {note}":                     "mcp__shop__set_price with [masked], a b",
		"Set {colour}":                                            "Set ?",
	} {
		r, err := NewRule("mcp__shop", template)
		if err != nil {
			t.Fatal(err)
		}
		c := offline(t, project, e)
		c.Rules = []Rule{r}
		got, err := FromCall(c)
		lacksField := strings.Contains(want, "?")
		if !slices.Equal(got, []Decision{{Text: want, Repeatable: true}}) || (err != nil) != lacksField {
			t.Errorf("%q gives %v, %v", template, got, err)
		}
		c.Subject.Call.Result.Status = event.Failed
		if decide(t, c) != nil {
			t.Errorf("%q logs a failed call", template)
		}
	}
	for _, bad := range [][2]string{
		{"Read", "a"}, {"TodoWrite", "a"}, {"Bash(", "a"}, {"Bash", " "}, {"Bash", "{a"}, {"Bash", "{}"},
	} {
		if _, err := NewRule(bad[0], bad[1]); err == nil {
			t.Errorf("NewRule(%q, %q) succeeds", bad[0], bad[1])
		}
	}
}

func TestFromMessage(t *testing.T) {
	for message, want := range map[string]string{
		"Done.\nDecision: Skip 7 — no stock\r\n":                                   "Skip 7 — no stock",
		"- **Decision:** B\n1. **Decision**: C\n**Decision: D**":                   "B\nC\nD",
		"```\nDecision: A\n```\n> Decision: B\n\n    Decision: C\nDecision: D":     "D",
		"The decision: A\nDecisions: B\nDecision:\nDecision: none.\n`Decision: C`": "",
	} {
		if got := texts(FromMessage(message)); got != want {
			t.Errorf("%q gives %q, want %q", message, got, want)
		}
	}
}

func TestLinesAreMaskedThenBounded(t *testing.T) {
	key := "gh" + "p_" + strings.Repeat("Zq7", 12)
	for pad := 2*partLength - 50; pad < 2*partLength; pad++ {
		if got := line(strings.Repeat("a", pad)+"="+key[:2]+"\u200b"+key[2:], ""); strings.Contains(got, "Zq7") {
			t.Fatalf("part of a key survives in %q", got)
		}
	}
	got := line("Title", strings.Repeat("This is one sentence. ", 100))
	if len(got) > partLength+20 || !strings.HasSuffix(got, "sentence.") {
		t.Errorf("a long reason becomes %q", got)
	}
}

func TestNoise(t *testing.T) {
	for want, subjects := range map[bool][]string{
		true: {
			"wip", "WIP: cache", "[wip] cache", "chore: wip", "fixup! Cache", "Fix typo",
			"Fix a typo in the README", "docs: fix typos", "lint",
			"Fix lint errors", "chore: run prettier", "style: wrap", "gofmt", "Merge branch 'main' into cache",
			"Merge remote-tracking branch 'origin/a'",
		},
		false: {
			"ok", "quiet", "Wipe the cache on start", "Add a lint job", "Replace eslint with biome",
			"Fix date format in exports", "Remove eslint",
			"Format prices in cents", "Tolerate typos in search", "Merge branch 'cache'",
			"Merge main and worker loops", "Fix errors", "キャッシュを追加",
		},
	} {
		for _, subject := range subjects {
			if noise(subject) != want {
				t.Errorf("noise(%q) is not %v", subject, want)
			}
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("git commit -m a && npm i b; gh pr create -t c", "[main 1234567] a\n 1 file changed\n create mode 1 a")
	f.Add("From now on:\n- use 'a', not b. Never do that.", "# Plan\n**Decision:** a")
	f.Fuzz(func(t *testing.T, a, b string) {
		decisions := append(decide(t, offline(t, project, shellEvent(t, project, a, b))), FromMessage(b)...)
		decisions = append(decisions, FromPlan(b)...)
		rules, _ := Remembered("remember:" + a)
		for _, rule := range rules {
			decisions = append(decisions, Decision{Text: rule})
		}
		if Score(a) < 0 || decides(event.Answer{Text: "you decide? " + a[:min(len(a), 9)], Typed: true}) {
			t.Errorf("%q has a negative score, or turns a question into a decision", a)
		}
		for _, d := range decisions {
			if d.Text == "" || strings.ContainsAny(d.Text, "\n\r\x1b") {
				t.Errorf("%q is not one line", d.Text)
			}
		}
	})
}

func BenchmarkFromCall(b *testing.B) {
	const made = "[main 1234567] a\n 1 file changed\n create mode 100644 a"
	large := object{"originalFile": strings.Repeat("a", 2<<20)}
	for name, e := range map[string]string{
		"ordinary": shellEvent(b, project, "go test ./... 2>&1 | tail -20 && git status", "ok"),
		"edit":     toolEvent(b, "Edit", object{"file_path": project + "/a.go"}, large),
		"commit":   shellEvent(b, project, "git add -A && git commit -m a -m b", made),
	} {
		b.Run(name, func(b *testing.B) {
			c := offline(b, project, e)
			fresh := *c.Subject
			for b.Loop() {
				*c.Subject = fresh
				decide(b, c)
			}
		})
	}
}

func TestOnlyTheClientsOwnVariableNamesTheProject(t *testing.T) {
	for variable, want := range map[string]string{"CLAUDE_PROJECT_DIR": "Added dependency zod (npm)", "OTHER": ""} {
		message := shellEvent(t, project, `cd "${`+variable+`}" && npm install zod`, "")
		if decisions, _ := FromCall(offline(t, project, message)); texts(decisions) != want {
			t.Errorf("%s: got %q, want %q", variable, texts(decisions), want)
		}
	}
}
