package claude

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/past"
	"heed/pkg/event"
)

const recordedRoot = "/home/user/project"

// stepsOf lays files out in a home folder, by their paths from projects/, and
// describes the steps of the recorded project.
func stepsOf(t *testing.T, files map[string]string) (steps string, skipped int) {
	t.Helper()
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	home, root := t.TempDir(), filepath.Join(t.TempDir(), "project")
	for name, text := range files {
		path := filepath.Join(projectsDir(home), folderName(root)+name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		text = strings.ReplaceAll(text, recordedRoot, filepath.ToSlash(root))
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	transcripts, err := Client{}.Transcripts(past.Project{Home: home, Roots: []string{root}})
	if err != nil {
		t.Fatal(err)
	}
	calls := 0
	for _, transcript := range transcripts {
		n, err := transcript.Read(func(s *past.Step) bool {
			steps += describe(s) + "\n"
			return true
		})
		if err != nil {
			t.Fatal(err)
		}
		skipped += n
		_, err = transcript.ReadCalls(func(s *past.Step) bool {
			if s.Kind == event.BeforeCall {
				calls++
			}
			return true
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if want := strings.Count(steps, "tries: "); calls != want {
		t.Errorf("reading only the calls gives %d, not %d", calls, want)
	}
	return steps, skipped
}

func describe(s *past.Step) string {
	call := s.Call.Command + s.Call.Name
	if s.Subagent != "" {
		call += " (subagent)"
	}
	switch {
	case s.Kind == event.Prompt && s.Interrupts:
		return "interrupts: " + s.Prompt
	case s.Kind == event.Prompt:
		return "prompt: " + s.Prompt
	case s.Kind == event.BeforeCall:
		return "tries: " + call
	case s.Kind == event.AfterBatch:
		return fmt.Sprintf("refused: %s %q", call, s.Refusals)
	case s.Kind == event.Stop:
		return "stop: " + s.FinalMessage
	case s.Call.Succeeded():
		return "ran: " + call
	}
	return "failed: " + call
}

func recorded(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../../testdata/transcripts/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRecordedTranscript(t *testing.T) {
	session := recorded(t, "2.1.358.jsonl")
	got, _ := stepsOf(t, map[string]string{
		"/a.jsonl": session,
		"/b.jsonl": recorded(t, "2.1.358.plan-clear-context.jsonl"),

		"/a/subagents/agent-a9b77ccea734bd0d1.jsonl": recorded(t, "2.1.358.subagent.jsonl"),
		"-admin/other-project.jsonl":                 strings.ReplaceAll(session, recordedRoot, recordedRoot+"-admin"),
	})
	if want := recorded(t, "steps.txt"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestOlderTranscript(t *testing.T) {
	const place = `"cwd":"` + recordedRoot + `",`
	user := func(content string) string {
		return `{` + place + `"type":"user","message":{"content":` + content + `}}`
	}
	use := func(id, command string) string {
		block := `{"type":"tool_use","id":"` + id + `","name":"Bash","input":{"command":"` + command + `"}}`
		return `{` + place + `"type":"assistant","message":{"content":[` + block + `]}}`
	}
	const refused = `The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n`
	got, skipped := stepsOf(t, map[string]string{"-src/a.jsonl": strings.Join([]string{
		user(`"Implement the following plan:\n\nNever do this."`),
		user(`[{"type":"text","text":"<ide_selection>x</ide_selection>"},{"type":"text","text":"Fix it"}]`),
		user(`"<command-name>/fix</command-name><command-args>the cart</command-args>"`),
		user(`"Go on<system-reminder>The client's</system-reminder>"`),
		user(`"<bash-stdout>never</bash-stdout>"`),
		user(`"Operation stopped by hook: no"`),
		`{"type":"user","message":{"content":"cut off`,
		use("1", "ls"),
		`{"type":"queue-operation","operation":"enqueue","content":"{\"task_id\":1}"}`,
		`{"type":"queue-operation","operation":"enqueue","content":"don't amend"}`,
		user(`[{"type":"tool_result","tool_use_id":"1","is_error":true,"content":"` + refused +
			`The user wants to clarify these questions."}]`),
		`{"type":"progress","data":{"type":"agent_progress","agentId":"x","message":` + use("2", "pwd") + `}}`,
		`{"type":"progress","data":{"type":"agent_progress","agentId":"x","message":` + user(`"A task"`) + `}}`,
	}, "\n")})
	const want = `prompt: Fix it
prompt: the cart
prompt: Go on
tries: ls
interrupts: don't amend
refused: ls []
tries: pwd (subagent)
`
	if got != want || skipped != 1 {
		t.Errorf("skipped %d, and got\n%swant\n%s", skipped, got, want)
	}
}
