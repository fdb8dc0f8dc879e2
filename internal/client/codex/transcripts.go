package codex

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/wire"
	"heed/internal/past"
	"heed/pkg/event"
)

// Transcripts lists a project's past sessions. A subagent has a file of its own.
func (Client) Transcripts(project past.Project) (transcripts []past.Transcript, err error) {
	dir := userDir(project.Home)
	files, launch := map[string][]string{}, map[string]string{}
	// The names begin with the time, so a session's own file comes before its subagents'.
	for _, path := range slices.Concat(
		wire.Under(dir, "sessions/*/*/*/rollout-*.jsonl"), wire.Under(dir, "archived_sessions/rollout-*.jsonl"),
	) {
		meta := wire.FirstRecord(path).Get("payload")
		id, cwd := strings.Clone(cmp.Or(meta.Get("session_id").Str, meta.Get("id").Str)), meta.Get("cwd").Str
		if project.Holds(cwd) {
			files[id], launch[id] = append(files[id], path), cmp.Or(launch[id], strings.Clone(cwd))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(files)) {
		transcripts = append(transcripts, wire.Transcript(id, launch[id], files[id], readRollout))
	}
	return transcripts, nil
}

func readRollout(s *wire.Steps) func(gjson.Result) {
	// Earlier versions record no items, only what went to the model and came from it.
	hasItems := false
	return func(record gjson.Result) {
		kind, payload := record.Get("type").Str, record.Get("payload")
		if key, value := wire.FirstField(payload); key == "type" {
			kind = value.Str
		}
		s.At(record.Get("timestamp"))
		switch kind {
		case "session_meta":
			hasItems = payload.Get("history_mode").Str == "paginated"
			s.Place.Branch, s.Place.Subagent = payload.Get("git.branch").Str, ""
			if payload.Get("source.subagent").Exists() {
				s.Place.Subagent = payload.Get("id").Str
			}
		case "item_completed":
			if hasItems {
				readItem(s, payload.Get("item"))
			}
		case "task_complete":
			s.Say(payload.Get("last_agent_message").Str)
			s.EndTurn()
		case "turn_aborted":
			s.Interrupted = true
		case "user_message", "function_call", "custom_tool_call":
			if !hasItems {
				readEarlier(s, kind, payload)
			}
		}
	}
}

func readItem(s *wire.Steps, item gjson.Result) {
	var c event.Call
	switch item.Get("type").Str {
	case "UserMessage":
		s.Prompt(strings.Join(event.JSON(item.Get("content.#.text").Raw).Values(), "\n"))
		return
	case "CommandExecution":
		c = wire.Shell(script(item.Get("command")))
		if dir, err := url.Parse(item.Get("cwd").Str); err == nil && dir.Path != "" {
			s.Place.Cwd = dir.Path
			defer func() { s.Place.Cwd = s.Place.Launch }()
		}
	case "FileChange":
		c = changes(item.Get("changes"))
	case "McpToolCall":
		c = wire.MCP(item.Get("server").Str, item.Get("tool").Str)
		c.Input = event.JSON(item.Get("arguments").Raw)
	default:
		return
	}
	c.ID = item.Get("id").Str
	s.Try(c)
	switch item.Get("status").Str {
	case "completed":
		s.Ran(c, event.Succeeded)
	case "declined":
		s.Refused(c, "")
	default:
		s.Ran(c, event.Failed)
	}
}

// script returns what a command such as ["/bin/bash", "-lc", "make"] runs.
func script(command gjson.Result) string {
	words := event.JSON(command.Raw).Values()
	if len(words) == 3 && (words[1] == "-lc" || words[1] == "-c") {
		return words[2]
	}
	return strings.Join(words, " ")
}

func changes(byPath gjson.Result) event.Call {
	var files []event.FileChange
	for path, change := range byPath.ForEach {
		f := event.FileChange{Path: path.Str, Deleted: change.Get("type").Str == "delete"}
		if change.Get("type").Str == "add" {
			f.Whole, f.Text = true, change.Get("content").Str
		}
		f.Edits = wire.Hunks(strings.Split(change.Get("unified_diff").Str, "\n"))
		if moved := change.Get("move_path").Str; moved != "" {
			files = append(files, event.FileChange{Path: f.Path, Deleted: true})
			f.Path = moved
		}
		files = append(files, f)
	}
	return wire.Change(files...)
}

func readEarlier(s *wire.Steps, kind string, payload gjson.Result) {
	if kind == "user_message" {
		s.Prompt(payload.Get("message").Str)
		return
	}
	var c event.Call
	switch name, input := payload.Get("name").Str, gjson.Parse(payload.Get("arguments").Str); name {
	case "exec_command", "shell_command", "shell":
		c = wire.Shell(cmp.Or(input.Get("cmd").Str, script(input.Get("command"))))
	case "apply_patch":
		c = wire.Patch(payload.Get("input").Str)
	default:
		c = call(name, input)
	}
	c.ID = payload.Get("call_id").Str
	s.Try(c)
	s.Ran(c, event.Unknown)
}
