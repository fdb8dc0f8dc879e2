package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/client/wire"
)

// refusal reports whether a tool's response says that the person refused the
// call, and returns what they typed.
func refusal(response string) (typed string, refused bool) {
	// A tool's own output can quote a refusal, so only its opening counts.
	if !strings.HasPrefix(response, "The user doesn't want to proceed with this tool use.") {
		return "", false
	}
	_, typed, _ = strings.Cut(response, "the user said:\n")
	typed, _, _ = strings.Cut(typed, "\n\nNote: The user's next message")
	// The client writes this one itself, when a person wants to discuss a question.
	if strings.HasPrefix(typed, "The user wants to clarify ") {
		return "", true
	}
	return strings.TrimSpace(typed), true
}

// planPrompt reports whether a prompt is the agent's own plan, which opens the
// new session when a person approves it and clears the context.
func planPrompt(prompt string) bool { return strings.HasPrefix(strings.TrimSpace(prompt), planOpening) }

const planOpening = "Implement the following plan:"

// approvedPlan returns the plan of a [planPrompt], without the client's words around it.
func approvedPlan(prompt string) string {
	_, plan, _ := strings.Cut(prompt, planOpening)
	plan, _, _ = strings.Cut(plan, "If you need specific details from before exiting plan mode")
	return strings.TrimSpace(plan)
}

// blockText returns the text of a message's content, which is a string or blocks.
func blockText(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.Str
	}
	var texts []string
	for _, block := range content.Array() {
		text := block.Get("text").Str
		if text != "" && !strings.HasPrefix(text, "<ide_") {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// typedText returns the part of a recorded prompt that a person typed.
func typedText(prompt string) string {
	prompt = wire.Without("system-reminder", prompt)
	switch {
	case strings.HasPrefix(prompt, "<command-"):
		_, arguments, _ := strings.Cut(prompt, "<command-args>")
		arguments, _, _ = strings.Cut(arguments, "</command-args>")
		return strings.TrimSpace(arguments)
	case machinePrompt(prompt), planPrompt(prompt), strings.HasPrefix(prompt, "Operation stopped by hook"):
		return ""
	}
	return prompt
}
