package client

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/client/clienttest"
	"heed/pkg/event"
)

func recorded(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func receive(t *testing.T, client, name string) *Exchange {
	t.Helper()
	x, err := Receive(recorded(t, client+"/testdata/"+name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	return x
}

func recordedFiles() map[string][]string {
	files := map[string][]string{}
	for _, name := range []string{"codex", "copilot", "gemini"} {
		files[name], _ = filepath.Glob(name + "/testdata/*.json")
	}
	files["claude"], _ = filepath.Glob("../../testdata/payloads/*.json")
	return files
}

func TestEveryRecordedMessageFindsItsClient(t *testing.T) {
	clienttest.Isolate(t)
	for name, files := range recordedFiles() {
		if len(files) == 0 {
			t.Errorf("%s has no recorded messages", name)
		}
		for _, file := range files {
			if x, err := Receive(recorded(t, file)); err != nil || x.Client.Name() != name {
				t.Errorf("%s was taken for %s's: %v", file, x.Client.Name(), err)
			}
		}
	}
}

// The messages are hand-written from the editors' documentation.
func TestEditorsThatRunClaudeCodesHooksAreLeftAlone(t *testing.T) {
	for _, message := range []string{
		`{"conversation_id":"a","hook_event_name":"preToolUse","tool_name":"Shell","tool_input":"{}"}`,
		`{"cursor_version":"2","hook_event_name":"SessionStart","transcript_path":null}`,
		`{"hookEventName":"PreToolUse","timestamp":"2027-01-04T10:00:00Z","tool_name":"create_file"}`,
	} {
		if x, err := Receive(message); err != nil || x.Event.Kind != event.Other {
			t.Errorf("%s: got %v, %v", message, x.Event.Kind, err)
		}
	}
}

func TestACopyIsNotAnsweredButASecondCallIsDenied(t *testing.T) {
	clienttest.Isolate(t)
	for i, step := range []struct {
		first bool
		reply event.Reply
	}{{true, event.Reply{Deny: "No."}}, {true, event.Reply{}}, {false, event.Reply{}}} {
		x := receive(t, "copilot", "PreToolUse")
		if x.First() != step.first {
			t.Errorf("delivery %d: first is %v", i, !step.first)
		}
		x.Answer(step.reply)
	}
}

func TestTextThatWouldBeDroppedComesWithALaterReply(t *testing.T) {
	clienttest.Isolate(t)
	answer := func(name, text string) string {
		return string(receive(t, "gemini", name).Answer(event.Reply{Context: text}))
	}
	if early := answer("SessionStart", "stale") + answer("SessionStart", "A") + answer("BeforeTool", "B"); early != "" {
		t.Errorf("sent too early: %s", early)
	}
	if got := answer("AfterTool", "C"); !strings.Contains(got, `"additionalContext":"A\nB\n\nC"`) {
		t.Errorf("got %s", got)
	}
	if again := answer("AfterTool", ""); again != "" {
		t.Errorf("sent again: %s", again)
	}
}

func TestNamed(t *testing.T) {
	if clients, err := Named([]string{"Codex", " gemini", "codex"}); err != nil || len(clients) != 2 {
		t.Errorf("got %v, %v", clients, err)
	}
	if _, err := Named([]string{"cursor"}); err == nil {
		t.Error("an unknown client was accepted")
	}
}

func FuzzReceive(f *testing.F) {
	for _, files := range recordedFiles() {
		for _, file := range files {
			f.Add(recorded(f, file))
		}
	}
	f.Fuzz(func(t *testing.T, message string) {
		x, _ := Receive(message)
		out := x.Client.Encode(x.Event, event.Reply{Context: message, Message: message})
		for line := range bytes.Lines(out) {
			if !json.Valid(line) {
				t.Fatalf("the reply is not JSON: %s", out)
			}
		}
	})
}

func TestASearchKeepsItsPatternOfFilesInEveryClient(t *testing.T) {
	clienttest.Isolate(t)
	for name, message := range map[string]string{
		"claude":   `"PreToolUse","tool_name":"Grep","tool_input":{"glob":"*.pem"}`,
		"copilot":  `"PreToolUse","timestamp":"","tool_name":"grep","tool_input":{"glob":"*.pem"}`,
		"gemini":   `"BeforeTool","tool_name":"grep_search","tool_input":{"include_pattern":"*.pem"}`,
		"opencode": `"BeforeTool","client":"opencode","tool_name":"grep","tool_input":{"include":"*.pem"}`,
	} {
		x, err := Receive(`{"hook_event_name":` + message + "}")
		if got := clienttest.Line(x.Event); err != nil || x.Client.Name() != name || got != "before Grep *.pem" {
			t.Errorf("%s: %s gives %q, %v", name, x.Client.Name(), got, err)
		}
	}
}
