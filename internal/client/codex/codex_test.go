package codex

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"heed/internal/client/clienttest"
	"heed/internal/install"
	"heed/pkg/event"
)

const commit = `git add a.txt && git commit -m "Add a.txt"`

func TestRecordedEvents(t *testing.T) {
	const patch = `Edit x.txt=gone y.txt:"x\n">"y\n" b.txt="b\n" h.txt=gone`
	clienttest.Expect(t, Client{}, map[string]string{
		"SessionStart":              "start startup",
		"SessionStart.compact":      "start compact",
		"UserPromptSubmit":          "prompt person: Add a validation library",
		"SubagentStart":             "subagent in a subagent",
		"PreToolUse":                "before Bash " + commit,
		"PreToolUse.apply_patch":    "before " + patch,
		"PreToolUse.mcp":            "before mcp__notes__lookup",
		"PreToolUse.spawn_agent":    "before Agent default",
		"PostToolUse.apply_patch":   "after " + patch + " (succeeded)",
		"PostToolUse.commit-failed": "after Bash " + commit, // without its transcript, nothing is known
		"Stop":                      "stop Decision: use zod.",
		"SubagentStop":              "other",
		"PreCompact":                "other",
		"SessionEnd":                "end",
	})
}

func TestStatusComesFromTheTranscript(t *testing.T) {
	record := func(id string, code int) string {
		const form = `{"payload":{"item":{"type":"CommandExecution","id":%q,"aggregated_output":%q,"exit_code":%d}}}`
		return fmt.Sprintf(form+"\n", id, strings.Repeat("x", 100_000), code)
	}
	path := clienttest.Write(t, t.TempDir(), "rollout-1.jsonl", record("a", 3)+record("b", 0))
	for id, want := range map[string]event.Status{"a": event.Failed, "b": event.Succeeded, "c": event.Unknown} {
		if got := commandStatus(path, id, 10); got != want {
			t.Errorf("%s: got %v, want %v", id, got, want)
		}
	}
}

func TestAskingIsDenying(t *testing.T) {
	got := string(Client{}.Encode(&event.Event{Name: "PreToolUse"}, event.Reply{Ask: "why"}))
	if !strings.Contains(got, `"permissionDecision":"deny"`) {
		t.Errorf("got %s", got)
	}
}

// The fingerprint is one that Codex 0.177.4 gave.
func TestHashIsTheClients(t *testing.T) {
	const hook = `{"type":"command","command":"x \"<a>&","timeout":10,"additionalContextLimit":8000}`
	got := hash(install.Found{Event: "SessionStart", Hook: gjson.Parse(hook)})
	if got != "sha256:8ebce8b86acc3839553d594a0285572c6e4150f617558b5bd3311a1c27e7eec9" {
		t.Errorf("got %s", got)
	}
}

func TestTranscripts(t *testing.T) {
	home, dir := clienttest.Isolate(t), "/no/such/project"
	write := func(name, meta string, payloads ...string) {
		text := `{"type":"session_meta","payload":{` + meta + "}}\n"
		for _, payload := range payloads {
			text += `{"type":"event_msg","payload":{` + payload + "}}\n"
		}
		clienttest.Write(t, home, ".codex/sessions/2027/01/04/rollout-"+name+".jsonl", text)
	}
	const here, item = `"cwd":"/no/such/project","history_mode":"paginated"`, `"type":"item_completed","item":`
	write("1", `"session_id":"a","id":"a",`+here,
		`"type":"message","role":"user","content":[{"text":"<environment_context>"}]`,
		item+`{"type":"UserMessage","content":[{"text":"Go"}]}`,
		item+`{"type":"CommandExecution","command":["bash","-lc","make"],"status":"failed"}`,
		item+`{"type":"UserMessage","content":[{"text":"Not make"}]}`,
		item+`{"type":"FileChange","status":"declined","changes":{"/p/a":{"unified_diff":"@@ -1 +1 @@\n-x\n+y"}}}`,
		item+`{"type":"HookPrompt","fragments":[{"text":"Go on"}]}`,
		`"type":"task_complete","last_agent_message":"Done."`)
	write("2", `"session_id":"a","id":"b","source":{"subagent":{}},`+here,
		item+`{"type":"UserMessage","content":[{"text":"A task"}]}`,
		item+`{"type":"McpToolCall","server":"shop","tool":"pay","status":"completed"}`)
	write("3", `"id":"c","cwd":"/no/such/project"`,
		`"type":"user_message","message":"Earlier"`,
		`"type":"function_call","name":"shell","arguments":"{\"command\":[\"bash\",\"-lc\",\"ls\"]}"`)
	write("4", `"id":"d","cwd":"/no/such/other"`, `"type":"user_message","message":"Elsewhere"`)

	clienttest.ExpectSteps(t, Client{}, home, dir,
		"prompt person: Go", "before Bash make", "after Bash make (failed)", "prompt person: Not make (interrupts)",
		`before Edit a:"x\n">"y\n"`, `batch Edit a:"x\n">"y\n"`, "stop Done.",
		"before mcp__shop__pay in a subagent", "after mcp__shop__pay (succeeded) in a subagent",
		"prompt person: Earlier", "before Bash ls", "after Bash ls")
}
