package guard

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"heed/pkg/event"
	"heed/pkg/memory/entry"
)

// block makes a guard from a rule and pairs of a word and a value.
func block(rule string, conditions ...string) entry.Guard {
	g := entry.Guard{Action: entry.Block, Rule: rule}
	for i := 0; i < len(conditions); i += 2 {
		g.Conditions = append(g.Conditions, entry.Condition{Word: conditions[i], Value: conditions[i+1]})
	}
	return g
}

func judge(t testing.TB, g entry.Guard, s *Subject, h History) Verdict {
	t.Helper()
	if err := Check(g); err != nil {
		t.Fatalf("%s: %v", g, err)
	}
	return Judge(g, s, h)
}

func TestLacking(t *testing.T) {
	write := func(text string) *Subject { return subject(t, "Write", input{"file_path": "a.sh", "content": text}) }
	edit := subject(t, "Edit", input{"file_path": "a.sh", "old_string": "a", "new_string": "b"})
	for i, c := range []struct {
		rule, pattern string
		call          *Subject
		want          bool
	}{
		{"Bash(gh pr create *)", "--draft", bash(t, "gh pr create --fill"), true},
		{"Bash(gh pr create *)", "--draft", bash(t, "gh pr create -d"), false},
		{"Bash(gh pr create *)", "--draft", bash(t, "gh pr create --draft; gh pr create"), true},
		{"Bash(pytest *)", "^uv run", bash(t, "uv run pytest"), false},
		{"Bash(pytest *)", "^uv run", bash(t, "pytest"), true},
		{"Bash(git commit *)", "^fix: ", bash(t, "git commit -F - <<E\nfix: a\nE"), false},
		{"Write(*.sh)", "set -e", write("ls"), true},
		{"Write(*.sh)", "set -e$", write("set -e\r\nls"), false},
		{"Write(*.sh)", "set -e", bash(t, "cat > a.sh <<E\nls\nE"), true},
		{"Write(*.sh)", "set -e", bash(t, "cp b.sh a.sh"), false},
		{"Write(*.sh)", "set -e", edit, false},
		{"Edit(*.sh)", "set -e", edit, true},
		{Stop, "Tested:", &Subject{Call: StopCall("Done.")}, true},
	} {
		if got := judge(t, block(c.rule, entry.Lacking, c.pattern), c.call, nil); got.Applies != c.want {
			t.Errorf("case %d, %s lacking %s: %+v", i, c.rule, c.pattern, got)
		}
	}
}

func TestRemoving(t *testing.T) {
	edit := func(old, text string) *Subject {
		return subject(t, "Edit", input{"file_path": "a", "old_string": old, "new_string": text})
	}
	for call, want := range map[*Subject]bool{
		edit("test b\n", ""): true, edit("st b", "x"): true, edit("test b", "test c"): false,
		subject(t, "Write", input{"file_path": "a", "content": "test c\n"}):         true,
		subject(t, "Write", input{"file_path": "a", "content": "test b\ntest a\n"}): false,
		bash(t, "rm a"): true, bash(t, "> a"): true, bash(t, "printf x >> a"): false,
	} {
		call.Existing = func(string) string { return "test a\ntest b\n" }
		if got := judge(t, block("Edit(a)", entry.Removing, "^test "), call, nil); got.Applies != want {
			t.Errorf("%s: %+v", call.Call.Input, got)
		}
	}
}

func TestContainingSeesTheInputAsJSON(t *testing.T) {
	call := subject(t, "mcp__shop__set", input{"price": 4, "sku": "B2"})
	for pattern, want := range map[string]bool{
		`"sku":"B2"`: true, `"sku": "B2"`: true, `^B2$`: true, `"sku":"4`: false,
	} {
		if applies(t, "mcp__shop", pattern, call) != want {
			t.Errorf("%s does not give %v", pattern, want)
		}
	}
}

func TestOnBranch(t *testing.T) {
	for script, want := range map[string]bool{
		"git push": true, "git -C /wt/b push": false, "cd /wt/b && git push": false,
		"git switch -c topic && git push": false, "git checkout -- a; git push": true,
		"git push; git checkout topic": true, "cd /wt/b; git checkout release/1/a; git push": true,
	} {
		s := bash(t, script)
		s.Branch = func(dir string) string { return map[string]string{"/home/me/p/web": "main", "/wt/b": "topic"}[dir] }
		if got := judge(t, block("Bash(git push *)", entry.OnBranch, "main,release/*"), s, nil); got.Applies != want {
			t.Errorf("%s: %+v", script, got)
		}
	}
}

func TestIf(t *testing.T) {
	const in = `{"price": 90, "old": 100, "cost": "19.99", "sku": "B2", "live": true, "note": null,
		"items": [{"n": 3}, {"n": -4}], "day": "2027-01-04", "huge": 1e999999999}`
	for source, want := range map[string]string{
		"price < cost":                      "is false",
		"price > cost":                      "is true: price = 90, cost = 19.99",
		"price < old * 0.9":                 "is false",
		"abs(price - old) / old >= 0.1":     "is true",
		"1 + 2 * price == 181":              "is true",
		"old - price - 10 = 0":              "is true",
		"price % 20 == 10":                  "is true",
		"sku == 'B2' and not live":          "is false",
		`sku != "B2" || live == true`:       "is true",
		"items[1].n < -3 && items.0.n == 3": "is true",
		"len(items) == 2 && len(sku) == 2":  "is true",
		"day < '2027-02-01'":                "is true",
		"note == null":                      "is true",
		"has(discount) && discount > 5":     "is false",
		"discount > 5 && price > 100":       "is false",
		"discount > 5":                      "the call has no field discount",
		"!(discount > 5)":                   "the call has no field discount",
		"price < sku":                       `sku = "B2" is no number`,
		"price < note":                      "is no number",
		"price / (old - 100) > 1":           "divides by zero",
		"huge > 1":                          "is no number",
		"sku":                               "neither true nor false",
	} {
		s := &Subject{Call: &event.Call{Kind: event.MCP, Tool: "mcp__shop__set", Input: in}}
		got := judge(t, block("mcp__shop", entry.If, source), s, nil)
		if !strings.Contains(got.Reasons[0], want) || got.Applies == (want == "is false") {
			t.Errorf("%s: %+v, want %q", source, got, want)
		}
	}
}

func FuzzIf(f *testing.F) {
	f.Add(`!(abs(a - 1) / b >= 0.5 or c[0] == "x") && has(d)`, `{"a": 1, "b": "2", "c": ["x"]}`)
	f.Fuzz(func(t *testing.T, source, in string) {
		if _, err := parseExpression(source); err == nil {
			if _, reason := evaluate(source, event.JSON(in)); reason == "" {
				t.Errorf("%q gives no reason", source)
			}
		}
	})
}

func TestGuardsThatCannotWorkAreRefused(t *testing.T) {
	for want, g := range map[string]entry.Guard{
		"ends too soon":        block("Bash", entry.If, "a <"),
		"compares nothing":     block("Bash", entry.If, "a - b"),
		"names no field":       block("Bash", entry.If, "1 < 2"),
		"used as a value":      block("Bash", entry.If, "1 < a < 2"),
		`"$" is not expected`:  block("Bash", entry.If, "a < $5"),
		`"'" is not expected`:  block("Bash", entry.If, "a == 'b"),
		"Stop has none":        block(Stop, entry.If, "a < b"),
		"about edits":          block("Bash(rm *)", entry.Removing, "a"),
		"add needs":            block("Bash", entry.Since, "Edit"),
		"write Bash(make a *)": block("Bash", entry.Needs, "make a"),
		"never be satisfied":   block("Bash(a)", entry.Needs, "Bash(a)"),
		"can name no branch":   block("Bash", entry.OnBranch, "!main"),
		"lacking is empty":     block("Bash", entry.Lacking, ""),
		"secret":               block("Bash", entry.Containing, "ghp_"+strings.Repeat("a1B2", 9)),
		"block or before":      {Action: entry.Ask, Rule: Stop},
	} {
		if err := Check(g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error is %v, want one with %q", g, err, want)
		}
	}
}

func TestTheShortCutNeverHidesAMatch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	pick := func(most int, pieces ...string) (s string) {
		for range rng.IntN(most) {
			s += pieces[rng.IntN(len(pieces))]
		}
		return s
	}
	for range 20_000 {
		source := pick(2, "(?i)", "^", `\b`) +
			pick(5, "a", "B", "é", "?", "*", "+", `\.`, ".", "{0}", "|", "(a)", `\w`, "[ab]", "(?i)", `\Q\E`, "$")
		text := pick(5, "a", "A", "b", "B", ".", "é", "É", "\n")
		if re, err := regexp.Compile("(?m)" + source); err == nil && re.MatchString(text) && !mayMatch(source, text) {
			t.Fatalf("%q matches %q", source, text)
		}
	}
}

func TestCovers(t *testing.T) {
	narrow := block("Bash", entry.Lacking, "a", entry.Needs, "Read", entry.Since, "Edit")
	paused := entry.Guard{Action: entry.Before, Rule: "Bash", Conditions: narrow.Conditions}
	for _, pair := range [][2]entry.Guard{
		{block("Bash"), narrow},
		{narrow, paused},
		{block("Bash", entry.Needs, "Read"), narrow},
		{block("Bash", entry.Needs, "Read", entry.Needs, "Grep"), block("Bash", entry.Needs, "Read")},
		{block("Bash", entry.OnBranch, "a", entry.OnBranch, "b"), block("Bash", entry.OnBranch, "b")},
	} {
		if !Covers(pair[0], pair[1]) || Covers(pair[1], pair[0]) {
			t.Errorf("%s should be wider than %s", pair[0], pair[1])
		}
	}
}
