package guard

import (
	"strings"
	"testing"

	"heed/pkg/memory/entry"
)

func TestWhatAScriptOnlyImplies(t *testing.T) {
	for _, c := range []struct {
		rule, containing, script string
		want                     bool
	}{
		{"Bash(git reset *)", "", "git submodule foreach --recursive 'git reset --hard'", true},
		{"Bash(git add .)", "", "git add ./", true},
		{"Bash(git push * main)", "", "git push -u origin HEAD", true},
		{"Bash(git push * main)", "", "git switch -c topic && git push -u origin HEAD", false},
		{"Bash(heed commit --push *)", "", "cd a && heed commit --push", true},
		{"Bash(* --push *)", "", "heed commit --push", false},
		{"Bash(pytest *)", `\| *tail`, "pytest -q 2>&1 | grep x | tail", true},
		{"Bash(pytest *)", `\| *tail`, "pytest -q; ls | tail", false},
		{"Bash(pytest *)", `2>/dev/null`, "pytest 2>/dev/null", true},
		{"Bash(git commit *)", `force`, "git commit -F- <<E && git push --force\nx\nE", false},
		{"Bash(serve *)", ` &$`, "serve &", true},
		{"Bash", `\buntil `, "until ready; do sleep 1; done", true},
		{"Edit(gen/**)", "", "for f in src/a gen/*.ts; do sed -i s/a/b/ $f; done", true},
		{"Edit(gen/**)", "", "find gen -name '*.ts' -exec sed -i s/a/b/ {} +", true},
		{"Edit(gen/**)", "", "find gen -type f -delete", true},
		{"Edit(gen/**)", "", "find . -name '*.pyc' -delete", false},
		{"Edit(gen/**)", "", "cd gen && ls > $TMPDIR/list", false},
	} {
		s := bash(t, c.script)
		s.Branch = func(string) string { return "main" }
		if got := applies(t, c.rule, c.containing, s); got != c.want {
			t.Errorf("%s %s on %q: %v", c.rule, c.containing, c.script, got)
		}
	}
}

func TestOtherToolsSpellings(t *testing.T) {
	for rule, s := range map[string]*Subject{
		"Read(.env)":        subject(t, "PowerShell", input{"command": `Get-Content .\.env`}),
		"Bash(git reset *)": subject(t, "PowerShell", input{"command": "$out = git reset --hard"}),
		"Read(*.pem)":       subject(t, "Grep", input{"pattern": "KEY", "glob": "*.pem"}),
		"Agent(model:Opus)": subject(t, "Agent", input{"model": "opus"}),
	} {
		if !applies(t, rule, "", s) {
			t.Errorf("%s misses %s", rule, s.Call.Input)
		}
	}
}

func TestRulesThatWouldMatchNothingOrEverythingAreRefused(t *testing.T) {
	for _, rule := range []string{"Bash(* &)", "Bash(until *)", `Edit(src\a.ts)`} {
		if Check(block(rule)) == nil {
			t.Errorf("%s is accepted", rule)
		}
	}
}

func TestACheckThatTheScriptWaitsForCounts(t *testing.T) {
	g := block("Bash(commit)", entry.Needs, "Bash(check)")
	for script, owes := range map[string]bool{
		"if check; then commit; fi":             false,
		"cd a || exit; check; commit":           true,
		"cd a && { check; commit; }":            true,
		"! check && commit":                     true,
		"if ! check; then commit; fi":           true,
		"if check; then :; else commit; fi":     true,
		"check || exit 1; commit":               false,
		"check || { echo no; exit 1; }\ncommit": false,
		"check || echo no; commit":              true,
	} {
		if got := play(t, g, script); got.Applies != owes {
			t.Errorf("%s: %+v", script, got)
		}
	}
}

func TestAPathMayBeginWithAUsualVariable(t *testing.T) {
	for script, want := range map[string]bool{
		`rm "$HOME/p/gen/a"`: true,
		`rm ${PWD}/../gen/a`: true,
		`cd "$(git rev-parse --show-toplevel)" && rm gen/a`: true,
		`rm $HOMEBREW/p/gen/a`:                              false,
	} {
		if got := applies(t, "Edit(/gen/**)", "", bash(t, script)); got != want {
			t.Errorf("%s: got %v", script, got)
		}
	}
}

func TestAPathRuleSeesThroughLinks(t *testing.T) {
	links := strings.NewReplacer("/p/web/out", "/p/gen", "/p/web/api.ts", "/p/gen/api.ts")
	for script, want := range map[string]bool{
		"echo > api.ts":  true,
		"echo > out/new": true,
		"rm out/api.ts":  true,
		"rm api.ts":      false,
		"echo > app.ts":  false,
	} {
		s := bash(t, script)
		s.Target = links.Replace
		if got := applies(t, "Edit(gen/**)", "", s); got != want {
			t.Errorf("%s: got %v", script, got)
		}
	}
}
