package capture

import (
	"strings"

	"heed/internal/plain"
)

// Explicit returns the masked rule of a prompt that begins "remember:" or
// "correction:". The rule ends at a blank line, since a task often follows.
func Explicit(prompt string) (rule string, ok bool) {
	prompt = strings.TrimSpace(prompt)
	if rule = afterLabel(prompt, "remember"); rule == "" {
		rule = afterLabel(prompt, "correction")
	}
	rule, _, _ = strings.Cut(safe(rule), "\n\n")
	rule = safe(plain.Line(rule))
	return rule, rule != ""
}

// In a long prompt the user's own words come before or after what was pasted,
// so only this many bytes at each end are read.
const promptEnd = 1200

// SoundsLasting reports whether a prompt seems to state a rule for later
// sessions too, and returns the masked sentences that do. It is a reason to
// ask the agent, and never enough to write memory.
func SoundsLasting(prompt string) (sentence string, ok bool) {
	if strings.HasPrefix(prompt, "/") {
		return "", false
	}
	var kept []string
	for _, text := range ownLines(prompt) {
		if len(kept) < 3 && len(lasting(text)) > 0 {
			// Masking waits until here, as few prompts get this far.
			kept = append(kept, lasting(safe(text))...)
		}
	}
	sentence = bound(strings.Join(kept, " "))
	return sentence, sentence != ""
}

// ownLines returns the lines near the prompt's ends that read as typed prose.
// A line that ends in a colon is joined to the next.
func ownLines(prompt string) []string {
	var lines []string
	var fence plain.Fence
	end, pasted := 0, false
	for raw := range strings.Lines(prompt) {
		start := end
		end += len(raw)
		if strings.HasPrefix(raw, "<pasted") || strings.HasPrefix(raw, "</pasted") {
			pasted = raw[1] != '/'
		}
		if fence.Code(raw) || pasted || start > promptEnd && end < len(prompt)-promptEnd || hasAnyPrefix(raw, "    ", "\t") {
			continue
		}
		text, _ := unbullet(strings.TrimSpace(raw))
		pieces := []string{text}
		if len(text) > 2*promptEnd {
			// The cuts fall at spaces, so that no secret is left in halves.
			_, tail, _ := strings.Cut(text[len(text)-promptEnd:], ". ")
			pieces = []string{text[:strings.LastIndexByte(text[:promptEnd], ' ')+1], tail}
		}
		for _, piece := range pieces {
			switch last := len(lines) - 1; {
			case !prose(piece):
			case last >= 0 && strings.HasSuffix(lines[last], ":") && len(lines[last]) < 40 && lastingSentence(lines[last]):
				lines[last] += " " + piece
			default:
				lines = append(lines, piece)
			}
		}
	}
	return lines
}

// prose tells a typed line from a log's, a program's or a quotation's.
func prose(text string) bool {
	if text == "" || strings.ContainsAny(text[:1], `>#/$[{}<|+-@"0123456789`) || strings.ContainsAny(text[len(text)-1:], "{};") {
		return false
	}
	first, _, _ := strings.Cut(text, " ")
	if level := strings.TrimRight(first, ":!"); level != first || level == strings.ToUpper(level) {
		level = strings.ToLower(level)
		if strings.HasSuffix(level, "error") || strings.HasSuffix(level, "warning") || strings.HasSuffix(level, "exception") ||
			hasAnyPrefix(level, "warn", "info", "debug", "fatal", "hint", "panic", "fail", "remote", "help", "error") {
			return false
		}
	}
	place := strings.Contains(first, ":") && strings.ContainsAny(first, "./[")
	return !place && !says(text, " WARN", " ERR", " INFO ", " DEBUG ", "level=", " // ")
}

// lasting returns the sentences of a line that state a rule, with the
// neighbour that a short one leans on: "You pushed to main. Never do that again."
func lasting(text string) []string {
	var kept []string
	sentences := plain.Sentences(text)
	next := 0
	for i, sentence := range sentences {
		if i < next || !lastingSentence(sentence) {
			continue
		}
		from, to := i, i+1
		if strings.Count(strings.TrimSpace(sentence), " ") < 6 {
			from, to = max(next, i-1), min(len(sentences), i+2)
		}
		kept, next = append(kept, strings.Join(sentences[from:to], "")), to
	}
	return kept
}

// Typed returns what a person seems to have typed in a prompt, on one line:
// not its code, its quotations or its pasted logs.
func Typed(prompt string) string { return strings.Join(ownLines(prompt), " ") }
