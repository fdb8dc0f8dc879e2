package gemini

import (
	"regexp"
	"testing"

	"heed/internal/client/clienttest"
	"heed/internal/install"
	"heed/pkg/event"
)

func TestRecordedEvents(t *testing.T) {
	clienttest.Expect(t, Client{}, map[string]string{
		"SessionStart":            "start startup",
		"SessionStart.clear":      "start clear",
		"BeforeAgent.headless":    "prompt person: Add a validation library",
		"BeforeTool.write_file":   `before Write a.txt="one\n"`,
		"BeforeTool.replace":      `before Edit a.txt:"one">"two"`,
		"BeforeTool.mcp":          "before mcp__notes__lookup",
		"BeforeTool.invoke_agent": "before Agent generalist",
		"AfterTool":               `after Bash git add a.txt && git commit -m "Add a.txt" (succeeded)`,
		"AfterTool.exit-3":        "after Bash echo oops; exit 3 (failed)",
		"AfterTool.error":         `after Edit nope.txt:"a">"b" (failed)`,
		"AfterTool.mcp":           "after mcp__notes__lookup (succeeded)",
		"PreCompress":             "batch",
		"AfterAgent":              "stop Decision: use zod.",
		"SessionEnd":              "end",
	})
}

func TestOutputLosesTheClientsLines(t *testing.T) {
	got := shellResult("Output: Exit Code: 1 is quoted\nhere\nProcess Group PGID: 7")
	if got.Status != event.Succeeded || got.Output != "Exit Code: 1 is quoted\nhere" {
		t.Errorf("got %+v", got)
	}
}

const chat = `{"sessionId":"a","kind":"main"}
{"id":"0","type":"user","content":[{"text":"<session_context>"}]}
{"id":"1","type":"user","content":[{"text":"Go"},{"text":"<hook_context>A briefing</hook_context>"}]}
{"id":"2","type":"gemini","toolCalls":[{"id":"c","name":"read_file","args":{"file_path":"a"},"status":"scheduled"}]}
{"id":"2","type":"gemini","toolCalls":[{"id":"c","name":"read_file","args":{"file_path":"a"},"status":"success"}]}
{"id":"2","type":"gemini","toolCalls":[{"id":"c","name":"read_file","args":{"file_path":"a"},"status":"success"}]}
{"id":"3","type":"gemini","content":"Done."}
`

const compression = `{"$set":{"sessionId":"a"}}
{"id":"4","type":"user","content":[{"text":"The summary"}]}
{"id":"5","type":"user","content":[{"text":"Go"}]}
{"$patch":{"removeIds":["1"]}}
{"id":"6","type":"user","content":[{"text":"See @a"},{"text":"the file"}],"displayContent":[{"text":"See @a"}]}
`

func TestEachCompressionIsNoticedOnce(t *testing.T) {
	home := clienttest.Isolate(t)
	for i, step := range []struct {
		text string
		want bool
	}{{chat, false}, {chat + compression, true}, {chat + compression + chat, false}} {
		if got := compressed(clienttest.Write(t, home, "chat.jsonl", step.text)); got != step.want {
			t.Errorf("look %d: got %v", i, got)
		}
	}
}

func TestTranscripts(t *testing.T) {
	home := clienttest.Isolate(t)
	clienttest.Write(t, home, ".gemini/tmp/project/.project_root", "/no/such/project")
	clienttest.Write(t, home, ".gemini/tmp/project/chats/session-1.jsonl", chat+compression)
	clienttest.ExpectSteps(t, Client{}, home, "/no/such/project",
		"prompt person: Go", "before Read a", "after Read a (succeeded)", "stop Done.", "prompt person: See @a")
	clienttest.ExpectSteps(t, Client{}, home, "/no/such/other")
}

func TestNoVariableIsLeftForTheClientToPaste(t *testing.T) {
	command := hooks("heed").Groups[0].Hooks[0].Command
	pasted := regexp.MustCompile(`\$\w|\$\{\w+(}|:-)`).FindString(command)
	if pasted != "" || !install.Written(command) {
		t.Errorf("%q is in %s", pasted, command)
	}
}
