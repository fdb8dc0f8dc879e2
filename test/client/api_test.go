//go:build unix

package client

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"sync"
)

// A turn is one scripted reply of the model.
type turn struct {
	text  string
	calls []call
	// tokens is the size of the context to report, which can provoke compaction.
	tokens int
}

// A call is a tool call, with the person's answer should the client ask them.
type call struct {
	tool  string
	input object
	// allowed calls go ahead, with answers for AskUserQuestion. Others are refused.
	allowed bool
	answers map[string]string
}

type object = map[string]any

func say(text string) turn   { return turn{text: text} }
func use(calls ...call) turn { return turn{calls: calls} }

// bash is a command that the person would refuse, so it runs only by a rule.
func bash(command string) call { return call{tool: "Bash", input: object{"command": command}} }

func write(path, content string) call {
	return call{tool: "Write", input: object{"file_path": path, "content": content}, allowed: true}
}

func edit(path, old, now string) call {
	return call{tool: "Edit", input: object{"file_path": path, "old_string": old, "new_string": now}, allowed: true}
}

func read(path string) call { return call{tool: "Read", input: object{"file_path": path}} }

func delegate(agentType, task string) call {
	return call{tool: "Agent", allowed: true, input: object{
		"subagent_type": agentType, "description": "Delegated work", "prompt": task, "run_in_background": false,
	}}
}

func (c call) approved() call { c.allowed = true; return c }

// A request is what the client sent to the model for one turn.
type request struct {
	// text is that of all messages, and results that of the tool results alone.
	text    string
	results []string
	// latest is the text that follows the model's last reply.
	latest string
	// body is the whole request of a client other than Claude Code.
	body string
}

var fence = regexp.MustCompile(`(?s)<heed-memory[ >].*?</heed-memory>`)

// fenced returns the parts of text that heed injected.
func fenced(text string) string { return strings.Join(fence.FindAllString(text, -1), "\n") }

func (r request) memory() string { return fenced(r.text) }

// content is a message's content: a string, or blocks that may hold content.
type content []block

type block struct {
	Type    string
	Text    string
	Content content
}

func (c *content) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) == nil {
		*c = content{{Type: "text", Text: text}}
		return nil
	}
	return json.Unmarshal(data, (*[]block)(c))
}

func (c content) String() string {
	var text strings.Builder
	for _, b := range c {
		text.WriteString(b.Text + b.Content.String() + "\n")
	}
	return text.String()
}

type messagesBody struct {
	Model    string
	Tools    []struct{ Name string }
	Messages []struct {
		Role    string
		Content content
	}
}

func (body messagesBody) request() request {
	var r request
	for _, message := range body.Messages {
		r.text += message.Content.String()
		r.latest += message.Content.String()
		if message.Role == "assistant" {
			r.latest = ""
		}
		for _, b := range message.Content {
			if b.Type == "tool_result" {
				r.results = append(r.results, b.Content.String())
			}
		}
	}
	return r
}

// mainThread is the conversation that is no subagent's.
const mainThread = ""

// An api plays scripted turns in place of the Messages API. Conversations are
// named by the task that opens them.
type api struct {
	mu       sync.Mutex
	turns    map[string][]turn
	requests map[string][]request
	calls    map[string]call
}

func newAPI(s script) *api {
	a := &api{turns: map[string][]turn{mainThread: s.turns}, requests: map[string][]request{}, calls: map[string]call{}}
	for task, turns := range s.subagents {
		a.turns[task] = turns
	}
	return a
}

func (a *api) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var body messagesBody
	if r.URL.Path != "/v1/messages" || json.NewDecoder(r.Body).Decode(&body) != nil || len(body.Messages) == 0 {
		http.NotFound(w, r)
		return
	}
	a.reply(w, body, a.next(body))
}

// next returns the reply to a request.
func (a *api) next(body messagesBody) turn {
	r := body.request()
	switch {
	case strings.Contains(r.latest, "create a detailed summary of"):
		return say("<summary>The work so far.</summary>")
	case len(body.Tools) == 0: // the client's own errands, such as a title
		return say("ok")
	}
	return a.take(r, body.Messages[0].Content.String())
}

// take records a request, and returns the next turn of its conversation. That
// is a subagent's if its task is in opening, the text before the first reply.
func (a *api) take(r request, opening string) turn {
	a.mu.Lock()
	defer a.mu.Unlock()
	conversation := mainThread
	for task := range a.turns {
		if task != mainThread && strings.Contains(opening, task) {
			conversation = task
		}
	}
	a.requests[conversation] = append(a.requests[conversation], r)
	turns := a.turns[conversation]
	if len(turns) == 0 {
		return say("Done.")
	}
	a.turns[conversation] = turns[1:]
	return turns[0]
}

func (a *api) reply(w http.ResponseWriter, body messagesBody, t turn) {
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, data)
	}
	index := 0
	sendBlock := func(start, delta object) {
		send("content_block_start", object{"index": index, "content_block": start})
		send("content_block_delta", object{"index": index, "delta": delta})
		send("content_block_stop", object{"index": index})
		index++
	}

	usage, reason := object{"input_tokens": max(t.tokens, 100), "output_tokens": 10}, "end_turn"
	send("message_start", object{"message": object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": body.Model,
		"content": []object{}, "usage": usage,
	}})
	if t.text != "" {
		sendBlock(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": t.text})
	}
	for _, c := range t.calls {
		input, _ := json.Marshal(c.input)
		sendBlock(object{"type": "tool_use", "id": a.issue(c), "name": c.tool, "input": object{}},
			object{"type": "input_json_delta", "partial_json": string(input)})
		reason = "tool_use"
	}
	send("message_delta", object{"delta": object{"stop_reason": reason}, "usage": usage})
	send("message_stop", object{})
}

// issue gives a call its id.
func (a *api) issue(c call) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	id := "toolu_" + rand.Text()
	a.calls[id] = c
	return id
}

func (a *api) issued(id string) call {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.calls[id]
}

func (a *api) received(conversation string) []request {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.requests[conversation]
}
