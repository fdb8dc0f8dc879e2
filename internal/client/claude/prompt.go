package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"heed/pkg/event"
)

// author goes by the prompt's source, which older versions do not send, and by its opening.
func author(source, prompt string) event.Author {
	switch {
	case source == "system", source == "poll_event", machinePrompt(prompt):
		return event.Client
	case strings.HasSuffix(source, "_wakeup"), planPrompt(prompt):
		return event.Agent
	}
	return event.Person
}

// machinePrompt reports whether a prompt opens as the client's own do.
func machinePrompt(prompt string) bool {
	prompt = strings.TrimLeft(prompt, " \t\r\n")
	for _, opening := range [...]string{
		"<task-notification", "<system-reminder", "<command-", "<local-command-", "<bash-", "<teammate-message",
		"<user-prompt-submit-hook", "<channel ", "<tick>", "[Request interrupted", "[SYSTEM NOTIFICATION",
		"Stop hook feedback:", "Caveat: The messages below", "This session is being continued from a previous",
	} {
		if strings.HasPrefix(prompt, opening) {
			return true
		}
	}
	return false
}

// refusals returns the calls of a batch that the person refused, and what they typed.
func refusals(batch gjson.Result) (ids, typed []string) {
	for _, call := range batch.Array() {
		said, refused := refusal(call.Get("tool_response").Str)
		if refused {
			ids = append(ids, call.Get("tool_use_id").Str)
		}
		if said != "" {
			typed = append(typed, said)
		}
	}
	return ids, typed
}
