package copilot

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"heed/internal/client/clienttest"
	"heed/pkg/event"
)

func TestRecordedEvents(t *testing.T) {
	clienttest.Expect(t, Client{}, map[string]string{
		"SessionStart":                 "start startup",
		"SessionStart.resume":          "start startup",
		"PreCompact":                   "start compact",
		"UserPromptSubmit":             "prompt person: Add a validation library",
		"UserPromptSubmit.in-subagent": "other",
		"SubagentStart":                "subagent in a subagent",
		"PreToolUse.Write":             `before Write a.txt="one\n"`,
		"PreToolUse.Edit":              `before Edit a.txt:"one">"two"`,
		"PreToolUse.apply_patch":       `before Edit b.txt="b\n"`,
		"PreToolUse.mcp":               "before mcp__notes__lookup",
		"PreToolUse.Agent":             "before Agent general-purpose",
		"PreToolUse.camelCase":         "other",
		"PostToolUse":                  `after Bash git add a.txt && git commit -m "Add a.txt" (succeeded)`,
		"PostToolUse.exit-3":           "after Bash echo oops; exit 3 (failed)",
		"PostToolUseFailure":           `after Edit a.txt:"absent">"x" (failed)`,
		"Stop":                         "stop",
		"Stop.in-subagent":             "other",
		"SessionEnd":                   "end",
	})
}

func TestASubagentIsInItsParentsSession(t *testing.T) {
	parent := clienttest.Read(t, Client{}, "PreToolUse.Agent").Event.Session
	for _, name := range []string{"SubagentStart", "UserPromptSubmit.in-subagent"} {
		if got := clienttest.Read(t, Client{}, name).Event.Session; got != parent {
			t.Errorf("%s is in %s, want %s", name, got, parent)
		}
	}
}

func TestOnlyTheClientsLastLineGivesTheStatus(t *testing.T) {
	for text, want := range map[string]event.Status{
		"<shellId: 1 completed with exit code 0>\n<shellId: 2 completed with exit code 10>": event.Failed,
		"exit code 1\n<shellId: 2 completed with exit code 0>":                              event.Succeeded,
		"building\n<command with shellId: 2 is still running after 30 seconds>":             event.Unfinished,
	} {
		if got := shellResult(text).Status; got != want {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestTranscripts(t *testing.T) {
	home := clienttest.Isolate(t)
	path := clienttest.Write(t, home, ".copilot/session-state/a/events.jsonl", `
{"type":"session.start","data":{"context":{"cwd":"/no/such/project"}}}
{"type":"user.message","data":{"content":"Go"}}
{"type":"assistant.message","data":{"content":"Looking.","toolRequests":[{}]}}
{"type":"tool.execution_start","data":{"toolCallId":"1","toolName":"a-b-c","mcpServerName":"a-b","mcpToolName":"c"}}
{"type":"tool.execution_complete","data":{"toolCallId":"1","error":{"code":"denied"}}}
{"type":"user.message","data":{"content":"A task","source":"agent-a"},"agentId":"b"}
{"type":"tool.execution_start","data":{"toolCallId":"2","toolName":"view","arguments":{"path":"a"}},"agentId":"b"}
{"type":"tool.execution_complete","data":{"toolCallId":"2","success":true},"agentId":"b"}
not JSON
{"type":"user.message","data":{"content":"Stop hook feedback from heed:\nGo on"}}
{"type":"assistant.message","data":{"content":"Done.","toolRequests":[]}}
`)
	clienttest.ExpectSteps(t, Client{}, home, "/no/such/project",
		"prompt person: Go", "before mcp__a-b__c", "before Read a in a subagent",
		"after Read a (succeeded) in a subagent", "stop Done.", "skipped 1 <nil>")
	clienttest.ExpectSteps(t, Client{}, home, "/no/such/other")
	if got := finalMessage(path, time.Time{}); got != "Done." {
		t.Errorf("the final message is %q", got)
	}
}

func TestFinalMessageWaitsForATranscriptThatIsNotThereYet(t *testing.T) {
	path, stopped := filepath.Join(t.TempDir(), "events.jsonl"), time.Now()
	records := fmt.Sprintf(`{"type":"assistant.message","data":{"content":"Done."}}
{"type":"hook.start","data":{"hookType":"agentStop","input":{"timestamp":%d}}}
`, stopped.UnixMilli())
	written := make(chan error, 1)
	time.AfterFunc(30*time.Millisecond, func() { written <- os.WriteFile(path, []byte(records), 0o600) })

	got := finalMessage(path, stopped)

	if err := <-written; err != nil || got != "Done." {
		t.Errorf("the final message is %q (%v)", got, err)
	}
}

func TestTheTranscriptIsReadOnlyWhenTheFinalMessageIsAskedFor(t *testing.T) {
	dir := t.TempDir()
	const stop = `{"hook_event_name":"Stop","timestamp":"2020-01-01T00:00:00Z","transcript_path":%q}`
	e := clienttest.Read(t, Client{}, fmt.Sprintf(stop, filepath.Join(dir, "events.jsonl"))).Event
	clienttest.Write(t, dir, "events.jsonl", `{"type":"assistant.message","data":{"content":"Done."}}`+"\n")

	if got := e.Final(); got != "Done." {
		t.Errorf("the final message is %q", got)
	}
}
