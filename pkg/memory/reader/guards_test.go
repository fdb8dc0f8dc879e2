package reader_test

import (
	"strings"
	"testing"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

func readGuardLine(role entry.Kind, line string) (guards string, problems []reader.Problem) {
	doc := reader.Read(reader.File{Name: "a.md", Role: role, Text: "# Rules\n\n- Take care\n  " + line + "\n"})
	for _, e := range doc.Entries {
		guards += e.GuardList()
	}
	return guards, doc.Problems
}

func TestGuardLinesAsPeopleTypeThem(t *testing.T) {
	const checks = "block: `Bash(git commit *)` needs `Bash(make check *)` since `Edit(*.go)`"
	for line, want := range map[string]string{
		"- " + checks: checks,
		"* **Block:** Bash(git commit *) needs Bash(make check *), since Edit(*.go)":   checks,
		"- block:Bash(git commit *) --needs 'Bash(make check *)' --since “Edit(*.go)”": checks,

		"- Ask: `Bash(git push *)` on branch main":        "ask: `Bash(git push *)` on-branch `main`",
		"- remind: Bash(echo if a)":                       "remind: `Bash(echo if a)`",
		"- block: mcp__shop if price < cost":              "block: `mcp__shop` if `price < cost`",
		"- before: `Stop` needs `Bash(a)` and `Bash(b)`.": "before: `Stop` needs `Bash(a)` needs `Bash(b)`",
		"- Ask: the team lead":                            "",
		"- Remind: Write the notes":                       "",
		"- Before: `render(page)`":                        "",
		"- Example: `Bash(npm *)`":                        "",
	} {
		for _, role := range []entry.Kind{entry.Correction, entry.Core, entry.Rule, entry.Knowledge} {
			if got, problems := readGuardLine(role, line); got != want || len(problems) > 0 {
				t.Errorf("%s in a %s file: got %q, %v", line, role, got, problems)
			}
		}
		if want != "" && !reader.MayHoldGuard("a\n  "+line) {
			t.Errorf("%s does not pass the quick test", line)
		}
	}
}

func TestNearMissesAreReportedWithTheirLine(t *testing.T) {
	for _, line := range []string{
		"- blocks: `Bash(npm *)`", "- Deny: Bash(npm *)", "- blcok: `Edit(a)`", "- reminder: `Edit(a)`",
		"- block `Bash(npm *)`", "block: `Bash(npm *)`", "- block: `Bash(a)` need `Bash(b)`",
		"- block: `Bash(a)` `Bash(b)`", "- block: `Bash(a)` lacking", "- block: npm install",
		"- `block: Bash(npm *)`", "- [ ] block: `Bash(npm *)`",
	} {
		guards, problems := readGuardLine(entry.Correction, line)
		if guards != "" || len(problems) != 1 || problems[0].Line != 4 || !problems[0].Fault {
			t.Errorf("%s: got %q, %v", line, guards, problems)
		}
	}
}

func TestAConditionBelowItsGuardIsReported(t *testing.T) {
	for line, want := range map[string]int{
		"    needs `Bash(b)`": 1, "    - containing: `x`": 1, "  - If `a` fails, ask": 0, "- Since May we test": 0,
	} {
		if _, problems := readGuardLine(entry.Correction, "- block: `Bash(a)`\n"+line); len(problems) != want {
			t.Errorf("%s: got %v", line, problems)
		}
	}
}

func TestAGuardInALogIsReported(t *testing.T) {
	for _, role := range []entry.Kind{entry.Decision, entry.Daily} {
		guards, problems := readGuardLine(role, "- block: `Bash(npm *)`")
		if guards != "" || len(problems) != 1 || !strings.Contains(problems[0].Text, "in a log") {
			t.Errorf("%s: got %q, %v", role, guards, problems)
		}
	}
}
