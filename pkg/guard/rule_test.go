package guard

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"heed/pkg/event"
	"heed/pkg/memory/entry"
)

type input = map[string]any

// subject makes a call as an adapter would, from a tool's usual arguments.
func subject(t testing.TB, tool string, in input) *Subject {
	t.Helper()
	text, err := json.Marshal(in)
	if err != nil {
		t.Fatal(err)
	}
	call := event.Call{Tool: tool, Input: event.JSON(text)}
	arg := func(name string) string {
		value, _ := call.Input.Field(name)
		return value
	}
	file := event.FileChange{Path: cmp.Or(arg("file_path"), arg("path")), Whole: tool == "Write", Text: arg("content")}
	file.Edits = []event.Edit{{Old: arg("old_string"), New: arg("new_string")}}
	if cell := arg("cell"); cell != "" {
		file.Replaced = func(string) string { return cell }
	}
	switch kindOf(tool) {
	case commandRule:
		call.Kind, call.Command = event.Shell, arg("command")
	case fileRule:
		call.Kind, call.Files = event.Change, []event.FileChange{file}
		if tool == "Read" || tool == "Grep" {
			call.Kind, call.Files, call.Path, call.Pattern = event.Read, nil, file.Path, arg("glob")
		}
	case agentRule:
		call.Kind, call.Name = event.Subagent, arg("subagent_type")
	default:
		call.URL, call.Name = arg("url"), arg("skill")
	}
	return &Subject{
		Call: &call, Root: "/home/me/p", Cwd: "/home/me/p/web", Home: "/home/me",
		Roots: []string{"/home/me/p/.wt/a", "/wt/b"}, Program: "heed",
	}
}

// applies judges a guard with a rule and, unless it is empty, a containing.
func applies(t testing.TB, rule, containing string, s *Subject) bool {
	t.Helper()
	g := block(rule)
	if containing != "" {
		g = block(rule, entry.Containing, containing)
	}
	return judge(t, g, s, nil).Applies
}

func TestPaths(t *testing.T) {
	for _, c := range []struct{ pattern, match, pass string }{
		{"src/**", "P/src/a.go P/src/a/b.go P/web/src/a.go src/a.go", "P/srcs/a /other/src/a.go P/src/../a"},
		{"/src/**", "P/.wt/a/src/a.go /wt/b/src/a.go ../src/a.go", "P/web/src/a.go src/a.go"},
		{"db/old/**", "P/db/old/a", "P/web/db/old/a"},
		{"src/**, *.{a,b}, !src/x.ts", "P/src/y.ts P/c.b", "P/src/x.ts P/c.c"},
		{"*.go", "P/a.go P/a/b/c.go", "P/a.gox /other/a.go"},
		{"src/", "P/src/a P/web/src/a/b", "P/srcs/a"},
		{".env*", "P/.env P/web/.env.local", "P/a.env"},
		{"./go.mod", "P/go.mod", "P/a/go.mod"},
		{"/docs/*.md", "P/docs/a.md", "P/docs/a/b.md P/a/docs/a.md"},
		{"/home/**", "P/home/a", "P/a"},
		{"/home/me/p/gen/**", "P/gen/a", "P/a"},
		{"/etc/**", "/etc/hosts P/etc/a", "/var/etc/a"},
		{"//etc/hosts", "/etc/hosts", "P/etc/hosts"},
		{"~/.ssh/**", "/home/me/.ssh/config ~/.ssh/config", "P/.ssh/config"},
		{"app/[id]/*.tsx", "P/app/[id]/page.tsx", "P/app/new/page.tsx"},
		{"app/(shop)/**", "P/app/(shop)/a", "P/app/shop/a"},
		{"**/*.{js,ts}", "P/a.js P/a/b.ts", "P/a.go"},
		{"v[0-9].sql", "P/db/v1.sql", "P/db/vx.sql"},
	} {
		rule := "Edit(" + c.pattern + ")"
		for paths, want := range map[string]bool{c.match: true, c.pass: false} {
			for path := range strings.FieldsSeq(strings.ReplaceAll(paths, "P/", "/home/me/p/")) {
				if got := applies(t, rule, "", subject(t, "Write", input{"file_path": path})); got != want {
					t.Errorf("%s on %s: %v", c.pattern, path, got)
				}
			}
		}
	}
}

func TestTools(t *testing.T) {
	file := input{"file_path": "/home/me/p/a"}
	for _, c := range []struct {
		rule, tool string
		in         input
		want       bool
	}{
		{"Edit", "MultiEdit", file, true},
		{"Edit(a)", "NotebookEdit", input{"file_path": "/home/me/p/a"}, true},
		{"Edit(a)", "Read", file, false},
		{"Write(a)", "Edit", file, true},
		{"Write", "Edit", file, false},
		{"Read(a)", "Read", file, true},
		{"Read(a)", "Grep", input{"path": "/home/me/p/a"}, true},
		{"Read(a)", "Edit", file, false},
		{"WebFetch(domain:a.test)", "WebFetch", input{"url": "https://Docs.A.test:8/x"}, true},
		{"WebFetch(domain:a.test)", "WebFetch", input{"url": "https://nota.test/a.test"}, false},
		{"Agent(Explore)", "Task", input{"subagent_type": "Explore"}, true},
		{"Agent(Explore)", "Agent", input{}, false},
		{"Skill(deploy)", "Skill", input{"skill": "deploy"}, true},
		{"Skill(deploy *)", "Skill", input{"skill": "deployer"}, false},
		{"mcp__shop", "mcp__shop__set_price", nil, true},
		{"mcp__shop", "mcp__shopify__get", nil, false},
		{"mcp__shop__*", "mcp__shop__set_price", nil, true},
		{"mcp__shop__set_price(*)", "mcp__shop__set_price", nil, true},
		{"mcp__shop__set", "mcp__shop__set_price", nil, false},
		{"mcp__*__delete_*", "mcp__shop__delete_item", nil, true},
		{"Agent(model:opus)", "Agent", input{"model": "opus"}, true},
		{"Agent(model:opus)", "Agent", input{"model": "haiku"}, false},
		{"Agent(shop:reviewer)", "Agent", input{"subagent_type": "shop:reviewer"}, true},
		{"Bash(run_in_background:true)", "Bash", input{"command": "a", "run_in_background": true}, true},
		{"Bash(run_in_background:true)", "Bash", input{"command": "a"}, false},
		{"Bash(timeout:*)", "Bash", input{"command": "a", "timeout": 5}, false},
		{"Bash(git reset --hard *)", "PowerShell", input{"command": "git reset --hard"}, true},
		{"PowerShell", "Bash", input{"command": "a"}, false},
		{"mcp__shop__set(sku:B*)", "mcp__shop__set", input{"sku": "B2"}, true},
		{"mcp__my-shop__set", "mcp__my_shop__set", nil, true},
		{"mcp__my-shop", "mcp__my-shop-set_price", nil, true},
		{"mcp__my", "mcp__my-shop__set", nil, false},
		{"*", Stop, nil, false},
		{"SomeNewTool", "SomeNewTool", nil, true},
	} {
		if got := applies(t, c.rule, "", subject(t, c.tool, c.in)); got != c.want {
			t.Errorf("%s on %s %v: %v", c.rule, c.tool, c.in, got)
		}
	}
}

func TestContainingSeesNewTextOnly(t *testing.T) {
	edit := func(old, text string) input { return input{"old_string": old, "new_string": text} }
	for i, c := range []struct {
		tool     string
		in       input
		existing string
		want     bool
	}{
		{"Edit", edit("a", "log(a)"), "", true},
		{"Edit", edit("log(a)", "b; log(a)"), "", false},
		{"Edit", edit("log(a)", "log(a); log(b)"), "", true},
		{"Edit", edit("log(a)", ""), "", false},
		{"Write", input{"content": "log(a)"}, "", true},
		{"Write", input{"content": "b\nlog(a)"}, "log(a)", false},
		{"Write", input{"content": "log(a)\nlog(a)"}, "log(a)", true},
		{"NotebookEdit", input{"cell": "x log(1)", "new_string": "log(1)"}, "", false},
		{"NotebookEdit", input{"cell": "y", "new_string": "log(1)"}, "", true},
		{"mcp__a__b", input{"a": []input{{"b": "log("}}}, "", true},
		{"mcp__a__b", input{"a": "log"}, "", false},
	} {
		s := subject(t, c.tool, c.in)
		s.Existing = func(string) string { return c.existing }
		if got := applies(t, c.tool, `log\(`, s); got != c.want {
			t.Errorf("case %d, %s %v: %v", i, c.tool, c.in, got)
		}
	}
}

func TestErrorsNameTheFix(t *testing.T) {
	for _, c := range []struct{ rule, containing, want string }{
		{"", "", "empty"},
		{"Bash(npm *", "", "unbalanced parenthesis"},
		{"Bash(a), Bash(b)", "", "one Bash(...) a rule"},
		{"Bash()", "", "write Bash for every call"},
		{"bash(npm *)", "", "write Bash(npm *)"},
		{"Bsh(npm *)", "", "write Bash(npm *)"},
		{"npm *", "", "write Bash(npm *)"},
		{"git push", "", "write Bash(git push *)"},
		{"grep", "", "write Bash(grep *)"},
		{"src/**", "", "write Edit(src/**)"},
		{"mcp__shop__set(4)", "", "takes only FIELD:VALUE"},
		{"mcp_shop_set", "", "double underscores"},
		{"TodoWrite", "", "never started"},
		{"WebFetch(https://a.test)", "", "domain:example.com"},
		{"Bash(run_in_backgroud:true)", "", "has no field"},
		{"Edit(file_path:a)", "", "bare path"},
		{"Edit(src\\**)", "", "Windows path"},
		{"Edit(../a)", "", "out of the project"},
		{"stop", "", "write Stop"},
		{"Edit(!a)", "", "negated"},
		{"Edit(a[)", "", "unclosed bracket"},
		{"Edit", "log(", "missing closing )"},
		{"Edit", "a\nb", "line break"},
	} {
		err := Check(block(c.rule, entry.Containing, cmp.Or(c.containing, "a")))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: error is %v, want one with %q", c.rule, err, c.want)
		}
	}
}

func TestEachFileOfAPatchIsJudgedByItself(t *testing.T) {
	s := subject(t, "Edit", nil)
	s.Call.Files = []event.FileChange{
		{Path: "a.md", Edits: []event.Edit{{New: "log(a)"}}},
		{Path: "b.js", Edits: []event.Edit{{Old: "a", New: "b"}, {Old: "c", New: "warn(c)"}}},
	}
	if applies(t, "Edit(*.js)", "log", s) || !applies(t, "Edit(*.js)", "warn", s) {
		t.Error("the text of one file counts for another")
	}
}
