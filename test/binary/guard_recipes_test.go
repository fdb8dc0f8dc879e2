//go:build unix

package binary

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"heed/internal/shell"
	"heed/test/rig"
)

// A step of a session is written as in docs/recipes.md: edit `a.go` with `text`.
var stepPattern = regexp.MustCompile("(run|edit|write|read|call|on branch|finish)(?: `([^`]*)`)?(?: with `([^`]*)`)?")

// playSteps sends a new session's events, and says what became of its last step.
// No command is run, but files are written.
func (p *project) playSteps(session, steps string) (outcome string) {
	p.T.Helper()
	for _, step := range stepPattern.FindAllStringSubmatch(steps, -1) {
		verb, target, text := step[1], step[2], cmp.Or(step[3], "text")
		if outcome != "" && outcome != "Allowed" {
			return outcome + " before " + step[0]
		}
		switch verb {
		case "on branch":
			p.Run("git", "symbolic-ref", "HEAD", "refs/heads/"+target)
		case "finish":
			outcome = outcomeOf(p.hook("Stop", session, object{}))
		case "run":
			outcome = p.playCall(session, "Bash", object{"command": target})
		case "read":
			outcome = p.playCall(session, "Read", object{"file_path": p.Path(target)})
		case "call":
			outcome = p.playCall(session, target, json.RawMessage(text))
		case "edit":
			input := object{"file_path": p.Path(target), "old_string": "old", "new_string": text}
			outcome = p.playCall(session, "Edit", input)
		case "write":
			outcome = p.playCall(session, "Write", object{"file_path": p.Path(target), "content": text})
			if outcome == "Allowed" {
				p.Write(target, text)
			}
		}
	}
	return outcome
}

func (p *project) playCall(session, tool string, input any) string {
	p.T.Helper()
	outcome := outcomeOf(p.hook("PreToolUse", session, object{"tool_name": tool, "tool_input": input}))
	if outcome == "Allowed" && tool != "Read" { // heed is not started after a Read
		p.hook("PostToolUse", session, object{"tool_name": tool, "tool_input": input, "tool_response": object{}})
	}
	return outcome
}

func outcomeOf(r reply) string {
	switch output := r.HookSpecificOutput; {
	case output.PermissionDecision == "ask":
		return "Asked"
	case strings.HasPrefix(output.PermissionDecisionReason, "Paused"):
		return "Paused"
	case output.PermissionDecision == "deny":
		return "Denied"
	case r.Reason != "" || output.HookEventName == "Stop":
		return "Held"
	case strings.Contains(r.context(), "applies to the call"):
		return "Reminded"
	}
	return "Allowed"
}

func (p *project) wantOutcome(session, steps, want string) {
	p.T.Helper()
	if got := p.playSteps(session, steps); got != want {
		p.T.Errorf("%s: %s, want %s", steps, got, want)
	}
}

func TestEveryRecipeDoesWhatItsPageSays(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(rig.Checkout, "docs", "recipes.md"))
	must(t, err)
	claim := regexp.MustCompile(`(?m)^- (\w+): (.*)$`)
	for _, recipe := range strings.Split(string(page), "```sh\n")[1:] {
		commands, rest, _ := strings.Cut(recipe, "```")
		t.Run(strings.Split(commands, "'")[1], func(t *testing.T) {
			p := newProject(t)
			p.Heed("init")
			p.Run("sh", "-ec", commands)
			claims := claim.FindAllStringSubmatch(rest, -1)
			if len(claims) == 0 {
				t.Error("the recipe has no example")
			}
			for i, c := range claims {
				p.wantOutcome(fmt.Sprint("s", i), c[2], c[1])
			}
		})
	}
}

func TestRulesThatTeamsHave(t *testing.T) {
	table, err := os.ReadFile("testdata/rules.tsv")
	must(t, err)
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		columns := strings.Split(row, "\t")
		rule, flags, broken, kept := columns[0], columns[1], columns[2], columns[3]
		t.Run(rule, func(t *testing.T) {
			p := newProject(t)
			p.Heed("init")
			p.Run("sh", "-c", "heed correct "+shell.Quote(rule)+" "+flags)
			words := strings.Fields(flags)
			want := map[string]string{"--block": "Denied", "--before": "Paused", "--remind": "Reminded"}[words[0]]
			if words[1] == "Stop" {
				want = "Held"
			}
			p.wantOutcome("broken", broken, want)
			p.wantOutcome("kept", kept, "Allowed")
		})
	}
}
