package copilot

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/wire"
	"heed/internal/past"
	"heed/pkg/event"
)

// Transcripts lists a project's past sessions. Subagents are in their session's file.
func (Client) Transcripts(project past.Project) (transcripts []past.Transcript, err error) {
	for _, path := range wire.Under(userDir(project.Home), "session-state/*/events.jsonl") {
		if dir := wire.FirstRecord(path).Get("data.context.cwd").Str; project.Holds(dir) {
			id := filepath.Base(filepath.Dir(path))
			transcripts = append(transcripts, wire.Transcript(id, dir, []string{path}, readEvents))
		}
	}
	return transcripts, nil
}

func readEvents(s *wire.Steps) func(gjson.Result) {
	running := map[string]event.Call{}
	return func(record gjson.Result) {
		kind := record.Get("type").Str
		if strings.HasPrefix(kind, "hook.") { // these repeat every call and its result
			return
		}
		data := record.Get("data")
		s.At(record.Get("timestamp"))
		s.Place.Subagent = record.Get("agentId").Str
		switch kind {
		case "session.start", "session.resume":
			s.Place.Branch = data.Get("context.branch").Str
		case "user.message":
			if source := data.Get("source").Str; source == "" || source == "user" {
				s.Prompt(data.Get("content").Str)
			}
		case "abort":
			s.Interrupted = true
		case "assistant.message":
			s.Say(data.Get("content").Str)
		case "tool.execution_start":
			c := call(data.Get("toolName").Str, data.Get("arguments"))
			if server := data.Get("mcpServerName").Str; server != "" {
				c.Kind, c.Tool = event.MCP, wire.MCP(server, data.Get("mcpToolName").Str).Tool
			}
			c.ID = data.Get("toolCallId").Str
			running[c.ID] = c
			s.Try(c)
		case "tool.execution_complete":
			if c, found := running[data.Get("toolCallId").Str]; found {
				delete(running, c.ID)
				finish(s, c, data)
			}
		}
	}
}

func finish(s *wire.Steps, c event.Call, data gjson.Result) {
	switch failure := data.Get("error"); {
	case failure.Get("code").Str == "denied": // by a rule or a hook
	case failure.Get("code").Str == "rejected":
		_, typed, _ := strings.Cut(failure.Get("message").Str, "User feedback: ")
		s.Refused(c, typed)
	case !data.Get("success").Bool():
		s.Ran(c, event.Failed)
	case c.Kind == event.Shell:
		s.Ran(c, shellResult(data.Get("result.content").Str).Status)
	default:
		s.Ran(c, event.Succeeded)
	}
}
