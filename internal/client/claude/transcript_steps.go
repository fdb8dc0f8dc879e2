package claude

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/wire"
	"heed/internal/past"
	"heed/pkg/event"
)

// A transcriptReader turns the records of one session into steps.
type transcriptReader struct {
	*wire.Steps
	project past.Project
	// onlyCalls is set if lines that have no call can be passed over.
	onlyCalls bool
	skipped   int
	err       error

	// waiting holds the calls that have no result yet, by id.
	waiting map[string]event.Call
	// seen holds every call's id. A subagent's calls can be recorded twice.
	seen map[string]bool
	// queued holds what was typed mid-turn, which may be recorded again on delivery.
	queued map[string]bool
	// subagents holds the paths of the subagents' files that are still unread, by id.
	subagents map[string]string
}

func readerOf(path string, project past.Project, onlyCalls bool) func(func(*past.Step) bool) (int, error) {
	return func(visit func(*past.Step) bool) (skipped int, err error) {
		t := &transcriptReader{
			Steps:   wire.NewSteps(strings.TrimSuffix(filepath.Base(path), ".jsonl"), visit),
			project: project, onlyCalls: onlyCalls, subagents: subagentFiles(path),
			waiting: map[string]event.Call{}, seen: map[string]bool{}, queued: map[string]bool{},
		}
		t.readFile(path)
		for id := range t.subagents {
			t.readSubagent(id)
		}
		t.endTurn()
		return t.skipped, t.err
	}
}

func subagentFiles(transcript string) map[string]string {
	dir := filepath.Join(strings.TrimSuffix(transcript, ".jsonl"), "subagents")
	files, _ := os.ReadDir(dir) // most sessions have none
	paths := map[string]string{}
	for _, file := range files {
		if id, ok := strings.CutSuffix(strings.TrimPrefix(file.Name(), "agent-"), ".jsonl"); ok {
			paths[id] = filepath.Join(dir, file.Name())
		}
	}
	return paths
}

func (t *transcriptReader) readFile(path string) {
	wanted := func(line []byte) bool {
		// A call's block has the type "tool_use". Searching from its rarest byte is fastest.
		return !t.onlyCalls || t.Place.Launch == "" || bytes.Contains(line, []byte(`_use"`))
	}
	skipped, err := past.SomeLines(path, wanted, func(line string) bool {
		t.take(readRecord(gjson.Parse(line)))
		return !t.Done
	})
	t.skipped, t.err = t.skipped+skipped, errors.Join(t.err, err)
}

func (t *transcriptReader) readSubagent(id string) {
	if path := t.subagents[id]; path != "" && !t.Done {
		delete(t.subagents, id)
		t.readFile(path)
	}
}

func (t *transcriptReader) take(r record) {
	t.moveTo(r)
	switch r.kind {
	case "assistant":
		t.reply(r)
	case "user":
		t.userRecord(r)
	case "progress":
		if data := readRecord(r.data); data.kind == "agent_progress" {
			inner := readRecord(data.message)
			inner.sidechain, inner.agent = true, data.agent
			t.take(inner)
		}
	case "queue-operation":
		// Notices are queued too, and begin as markup or JSON does.
		text := typedText(blockText(r.content))
		if r.operation == "enqueue" && t.Working && text != "" && text[0] != '<' && text[0] != '{' {
			t.queued[text] = true
			t.Typed(text, true)
		}
	case "attachment":
		if r.attachment.Get("type").Str == "queued_command" && human(r.attachment.Get("origin")) && !r.sidechain {
			t.deliver(typedText(blockText(r.attachment.Get("prompt"))), true)
		}
	case "system":
		if r.subtype == "turn_duration" || r.subtype == "stop_hook_summary" {
			t.endTurn()
		}
	}
}

// moveTo notes where and when a record was made. Folders' names are ambiguous,
// so the first directory that a session names decides whose it is.
func (t *transcriptReader) moveTo(r record) {
	if t.Place.Launch == "" && r.cwd != "" {
		t.Place.Launch = strings.Clone(r.cwd)
		t.Done = !t.project.Holds(r.cwd)
	}
	if r.cwd != "" && (r.cwd != t.Place.Cwd || r.branch != t.Place.Branch) {
		t.Place.Cwd, t.Place.Branch = strings.Clone(r.cwd), strings.Clone(r.branch)
	}
	t.At(r.at)
	t.Place.Subagent = ""
	if r.sidechain {
		t.Place.Subagent = cmp.Or(r.agent, "unnamed")
	}
}

func (t *transcriptReader) reply(r record) {
	for _, block := range r.message.Get("content").Array() {
		switch block.Get("type").Str {
		case "text":
			t.Working = t.Working || !r.sidechain
			t.Say(block.Get("text").Str)
		case "tool_use":
			t.beforeCall(block)
		}
	}
}

func (t *transcriptReader) beforeCall(use gjson.Result) {
	id := strings.Clone(use.Get("id").Str)
	if t.seen[id] {
		return
	}
	m := &message{name: PreToolUse, callID: id, tool: use.Get("name").Str, input: use.Get("input")}
	call := m.call()
	t.seen[id] = true
	if !t.onlyCalls {
		t.waiting[id] = call
	}
	t.Try(call)
}

func (t *transcriptReader) userRecord(r record) {
	// Results are most of a transcript's bytes. A search finds their key far
	// faster than parsing does, and inside a string its quotes would be escaped.
	// Searches that go through all of one begin at a rare byte.
	switch _, rest, isResult := strings.Cut(r.message.Raw, `"tool_use_id"`); {
	case isResult && !strings.Contains(rest, `_use_id"`) && !mayHaveFailed(r.message.Raw):
		t.afterCall(gjson.Parse(strings.TrimLeft(rest, " :")).Str, "", r)
	case isResult:
		for _, block := range r.message.Get("content").Array() {
			failure := ""
			if block.Get("is_error").Bool() {
				failure = cmp.Or(blockText(block.Get("content")), "failed")
			}
			t.afterCall(block.Get("tool_use_id").Str, failure, r)
		}
	case !r.sidechain:
		t.userText(r)
	}
}

func mayHaveFailed(message string) bool {
	return strings.Contains(message, `_error"`) && !strings.Contains(message, `"is_error":false`)
}

func (t *transcriptReader) userText(r record) {
	text := blockText(r.message.Get("content"))
	if strings.HasPrefix(text, "[Request interrupted") {
		t.Interrupt()
	} else if typed := typedText(text); typed != "" && !r.notTyped {
		t.endTurn()
		t.deliver(typed, t.Interrupted)
		t.Working, t.Interrupted = true, false
	}
}

func (t *transcriptReader) afterCall(id, failure string, r record) {
	call, waits := t.waiting[id]
	if !waits {
		return
	}
	delete(t.waiting, id)
	if typed, refused := refusal(failure); refused {
		t.Refused(call, typed)
		return
	}
	if r.denied {
		return
	}
	m := &message{tool: call.Tool, input: gjson.Parse(string(call.Input)), failure: failure}
	// A long result is output, which no step needs. One that tells of a command
	// in the background, or of a search that found nothing, is short.
	const short = 2 << 10
	if len(r.result.Raw) < short || call.Kind == event.Question {
		m.response = r.result
	}
	call.Result = m.result(call.Kind)
	t.Ran(call, call.Result.Status)
	if call.Kind == event.Subagent {
		t.readSubagent(r.result.Get("agentId").Str)
	}
}

// deliver gives a prompt that reaches the agent, unless it was given when it was typed.
func (t *transcriptReader) deliver(text string, interrupts bool) {
	if text != "" && !t.queued[text] {
		t.Typed(text, interrupts)
	}
	delete(t.queued, text)
}

func (t *transcriptReader) endTurn() {
	t.EndTurn()
	t.Working = false
}
