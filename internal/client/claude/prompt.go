package claude

import (
	"strings"

	"heed/pkg/event"
)

// author goes by the prompt's source, which older versions do not send, and by its opening.
func (m *message) author() event.Author {
	switch {
	case m.source == "system", m.source == "poll_event", MachinePrompt(m.prompt):
		return event.Client
	case strings.HasSuffix(m.source, "_wakeup"):
		return event.Agent
	}
	return event.Person
}

// MachinePrompt reports whether a prompt opens as the client's own do.
func MachinePrompt(prompt string) bool {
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

// refusals returns what the person typed when refusing calls of a batch.
func (m *message) refusals() (typed []string) {
	for _, call := range m.batch.Array() {
		// A tool's own output can quote a refusal, so only its opening counts.
		response := call.Get("tool_response").Str
		if !strings.HasPrefix(response, "The user doesn't want to proceed with this tool use.") {
			continue
		}
		if _, said, ok := strings.Cut(response, "the user said:\n"); ok {
			said, _, _ = strings.Cut(said, "\n\nNote: The user's next message")
			typed = append(typed, strings.TrimSpace(said))
		}
	}
	return typed
}
