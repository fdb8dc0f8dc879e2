//go:build unix

package client

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"
)

// A wire is the format of one maker's model API.
type wire struct {
	// messages is the path of a request's conversation.
	messages string
	// fromModel and isResult tell the kinds of message apart.
	fromModel, isResult func(message gjson.Result) bool
	// errand reports whether a request is for a title or a summary.
	errand func(body gjson.Result) bool
	// events returns the stream that makes up a reply.
	events func(text string, calls []nativeCall, tokens int) []object
}

// A nativeCall is a call in a client's own words. A string is a free-form input.
type nativeCall struct {
	namespace, tool string
	input           any
}

func toJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// textOf returns every string in a value, one to a line.
func textOf(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return value.Str + "\n"
	}
	var text strings.Builder
	for _, inner := range value.ForEach {
		text.WriteString(textOf(inner))
	}
	return text.String()
}

// serve plays a script in the wire's format, with calls in the words of translate.
func (w wire) serve(a *api, translate func(call) nativeCall) http.HandlerFunc {
	return func(out http.ResponseWriter, in *http.Request) {
		data, _ := io.ReadAll(in.Body)
		body, t := gjson.ParseBytes(data), say("The work so far.")
		switch {
		case strings.HasSuffix(in.URL.Path, ":countTokens"):
			fmt.Fprint(out, `{"totalTokens": 100}`)
			return
		case !body.Get(w.messages).Exists():
			http.NotFound(out, in)
			return
		case !w.errand(body):
			t = a.take(w.request(body))
		}
		var calls []nativeCall
		for _, c := range t.calls {
			calls = append(calls, translate(c))
		}
		events := w.events(t.text, calls, max(t.tokens, 100))
		if !body.Get("stream").Bool() && in.URL.Query().Get("alt") != "sse" {
			out.Header().Set("Content-Type", "application/json")
			fmt.Fprint(out, toJSON(events[0]))
			return
		}
		out.Header().Set("Content-Type", "text/event-stream")
		for _, event := range events {
			fmt.Fprintf(out, "data: %s\n\n", toJSON(event))
		}
		if strings.HasSuffix(in.URL.Path, "/chat/completions") {
			fmt.Fprint(out, "data: [DONE]\n\n")
		}
	}
}

func (w wire) request(body gjson.Result) (r request, opening string) {
	r.body = body.Raw
	replied := false
	for _, message := range body.Get(w.messages).Array() {
		if message.Get("type").Str == "additional_tools" {
			continue
		}
		// Gemini CLI escapes the angle brackets in a hook's text.
		text := strings.NewReplacer("&lt;", "<", "&gt;", ">").Replace(textOf(message))
		r.text += text
		r.latest += text
		switch {
		case w.fromModel(message):
			replied, r.latest = true, ""
		case w.isResult(message):
			r.results = append(r.results, text)
		case !replied:
			opening += text
		}
	}
	return r, opening
}

func hasRole(role string) func(gjson.Result) bool {
	return func(message gjson.Result) bool { return message.Get("role").Str == role }
}

func offersNoTool(body gjson.Result) bool {
	return body.Get("tools.#").Int() == 0 || body.Get("tool_choice").Str == "none"
}

// responsesWire is OpenAI's Responses API.
func responsesWire() wire {
	return wire{
		messages: "input",
		fromModel: func(m gjson.Result) bool {
			return m.Get("role").Str == "assistant" || strings.HasSuffix(m.Get("type").Str, "_call")
		},
		isResult: func(m gjson.Result) bool { return strings.HasSuffix(m.Get("type").Str, "_call_output") },
		errand: func(body gjson.Result) bool {
			kind := gjson.Get(body.Get("client_metadata.x-codex-turn-metadata").Str, "request_kind").Str
			return kind != "" && kind != "turn" || body.Get("text.format").Exists()
		},
		events: responsesEvents,
	}
}

func responsesEvents(text string, calls []nativeCall, tokens int) []object {
	usage := object{"input_tokens": tokens, "output_tokens": 0, "total_tokens": tokens}
	response := object{"id": rand.Text(), "usage": usage}
	events := []object{{"type": "response.created", "response": response}}
	add := func(item object) { events = append(events, object{"type": "response.output_item.done", "item": item}) }
	if text != "" {
		add(object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": text}}})
	}
	for _, c := range calls {
		item := object{"name": c.tool, "call_id": "call_" + rand.Text()}
		if c.namespace != "" {
			item["namespace"] = c.namespace
		}
		if input, freeForm := c.input.(string); freeForm {
			item["type"], item["input"] = "custom_tool_call", input
		} else {
			item["type"], item["arguments"] = "function_call", toJSON(c.input)
		}
		add(item)
	}
	return append(events, object{"type": "response.completed", "response": response})
}

// chatWire is OpenAI's Chat Completions API.
func chatWire() wire {
	return wire{"messages", hasRole("assistant"), hasRole("tool"), offersNoTool, chatEvents}
}

func chatEvents(text string, calls []nativeCall, tokens int) []object {
	message, reason := object{"role": "assistant", "content": text}, "stop"
	var items []object
	for i, c := range calls {
		item := object{"index": i, "id": "call_" + rand.Text()}
		if input, freeForm := c.input.(string); freeForm {
			item["type"], item["custom"] = "custom", object{"name": c.tool, "input": input}
		} else {
			item["type"], item["function"] = "function", object{"name": c.tool, "arguments": toJSON(c.input)}
		}
		items = append(items, item)
		message["tool_calls"], reason = items, "tool_calls"
	}
	return []object{{
		"id": rand.Text(), "object": "chat.completion.chunk", "created": 0, "model": "mock",
		"choices": []object{{"index": 0, "delta": message, "finish_reason": reason}},
		"usage":   object{"prompt_tokens": tokens, "completion_tokens": 0, "total_tokens": tokens},
	}}
}

// geminiWire is Google's Gemini API.
func geminiWire() wire {
	isResult := func(m gjson.Result) bool { return m.Get("parts.0.functionResponse").Exists() }
	return wire{"contents", hasRole("model"), isResult, offersNoTool, geminiEvents}
}

func geminiEvents(text string, calls []nativeCall, tokens int) []object {
	var parts []object
	if text != "" {
		parts = append(parts, object{"text": text})
	}
	for _, c := range calls {
		parts = append(parts, object{"functionCall": object{"name": c.tool, "args": c.input}})
	}
	return []object{{
		"candidates":    []object{{"content": object{"role": "model", "parts": parts}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": tokens, "totalTokenCount": tokens},
	}}
}
