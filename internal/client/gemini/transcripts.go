package gemini

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/wire"
	"heed/internal/disk"
	"heed/internal/past"
	"heed/pkg/event"
)

// Transcripts lists a project's past sessions. A subagent has a file of its own.
func (Client) Transcripts(project past.Project) (transcripts []past.Transcript, err error) {
	for _, marker := range wire.Under(userDir(project.Home), "tmp/*/.project_root") {
		dir, _ := disk.Read(marker, 4096) // what cannot be read is nobody's
		dir = strings.TrimSpace(dir)
		if !project.Holds(dir) {
			continue
		}
		chats := filepath.Join(filepath.Dir(marker), "chats")
		for _, path := range wire.Under(chats, "session-*.jsonl") {
			id := wire.FirstRecord(path).Get("sessionId").Str
			files := append([]string{path}, wire.Under(filepath.Join(chats, filepath.Base(id)), "*.jsonl")...)
			if id != "" {
				transcripts = append(transcripts, wire.Transcript(id, dir, files, readChat))
			}
		}
	}
	return transcripts, nil
}

// readChat takes each message and call once, though the client writes it again as it changes.
func readChat(s *wire.Steps) func(gjson.Result) {
	seen := map[string]bool{}
	// After a compression the client writes a summary, and then old messages under new ids.
	rewriting := false
	return func(record gjson.Result) {
		switch key, _ := wire.FirstField(record); key {
		case "sessionId":
			if record.Get("kind").Str == "subagent" {
				s.Place.Subagent = record.Get("sessionId").Str
			}
		case "$set", "$patch":
			rewriting = record.Get("$set.sessionId").Exists() || rewriting && record.Get("$set").Exists()
		case "id":
			if !rewriting {
				readMessage(s, record, seen)
			}
		}
	}
}

func readMessage(s *wire.Steps, message gjson.Result, seen map[string]bool) {
	s.At(message.Get("timestamp"))
	switch id := strings.Clone(message.Get("id").Str); message.Get("type").Str {
	case "user":
		// The content has the text of any file that the prompt names, and displayContent does not.
		parts := cmp.Or(message.Get("displayContent.#.text").Raw, message.Get("content.#.text").Raw)
		text := withoutHookText(strings.Join(event.JSON(parts).Values(), "\n"))
		if !seen[id] && !strings.HasPrefix(text, "<session_context>") {
			s.Prompt(text)
		}
		seen[id] = true
	case "gemini":
		calls := message.Get("toolCalls").Array()
		if len(calls) == 0 {
			s.Say(message.Get("content").Str)
		}
		for _, recorded := range calls {
			readCall(s, recorded, seen)
		}
	}
}

func readCall(s *wire.Steps, recorded gjson.Result, seen map[string]bool) {
	id, status := recorded.Get("id").Str, recorded.Get("status").Str
	if seen[id] || status != "success" && status != "error" && status != "cancelled" {
		return
	}
	seen[strings.Clone(id)] = true
	c := call(recorded.Get("name").Str, recorded.Get("args"))
	c.ID = id
	s.Try(c)
	switch response := recorded.Get("result.0.functionResponse.response"); {
	case status == "cancelled":
		s.Refused(c, "")
	case !strings.HasPrefix(response.Get("error").Str, "Tool execution blocked"):
		s.Ran(c, result(&c, withoutHookText(response.Get("output").Str), status == "error").Status)
	}
}
