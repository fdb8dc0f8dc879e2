package capture

import (
	"slices"
	"strings"

	"heed/internal/plain"
	"heed/internal/secret"
	"heed/internal/shell"
	"heed/pkg/event"
	"heed/pkg/memory/entry"
)

// fromDialogue returns what the user chose or approved.
func (c Context) fromDialogue() []Decision {
	call := c.Subject.Call
	if call.Kind == event.Plan {
		return FromPlan(call.Text)
	}
	if strings.HasSuffix(call.Tool, "__create_pull_request") && call.Succeeded() {
		title, _ := call.Input.Field("title")
		body, _ := call.Input.Field("body")
		return []Decision{{Text: opened("", title, body)}}
	}
	var decisions []Decision
	for _, a := range call.Result.Answers {
		if answer := bound(strings.TrimSuffix(a.Text, "(Recommended)")); answer != "" && decides(a) {
			title := "Chose " + discreet(a.Question, answer) + " (asked: " + bound(a.Question) + ")"
			decisions = append(decisions, Decision{Text: line(title, a.Description)})
		}
	}
	return decisions
}

// FromPlan returns the decision that approving a plan makes, unless it is empty.
func FromPlan(plan string) []Decision {
	if strings.TrimSpace(plan) == "" {
		return nil
	}
	title, reason := summary(plan, "decision summary goal approach overview")
	title, _ = cutPrefixFold(title, "plan: ")
	return []Decision{{Text: line("Approved plan: "+title, reason)}}
}

// decides reports whether an answer settles its question. One that asks back,
// leaves the choice to the agent or is pasted output does not.
func decides(a event.Answer) bool {
	text := strings.TrimSpace(strings.ReplaceAll(a.Text, "\r", "\n"))
	words := normalWords(plain.Clip(text, partLength))
	if slices.ContainsFunc([]string{
		"you decide|choose|pick", "up to you", "your call|choice|judgement|judgment", "whatever|whichever you|is|works",
		"dont know|care|mind", "not sure", "no idea|preference|opinion", "^ idk|dunno|skip ,",
	}, words.has) && len(words) <= 12 {
		return false
	}
	if !a.Typed {
		return true
	}
	if pasted(text) {
		return false
	}
	// A short remark may come before the question: "Hmm. What would that cost?"
	for _, sentence := range plain.Sentences(text) {
		words := normalWords(sentence)
		if isQuestion(sentence) || words.has("$ what|whats|why|how|which _") {
			return false
		}
		if !words.leadsTo('$') && !words.has("$ hmm|hmmm|wait|sorry|well ,") {
			break
		}
	}
	return true
}

// pasted reports whether an answer holds a program's output. A short line that
// is not prose is a value, such as a path or a number.
func pasted(answer string) bool {
	lines := strings.FieldsFunc(answer, func(r rune) bool { return r == '\n' })
	output := 0
	for _, text := range lines {
		text, _ = unbullet(strings.TrimSpace(text))
		text = strings.TrimLeft(text, "0123456789")
		if plain.IsFence(text) || strings.Count(text, " ") > 2 && !prose(text) {
			output++
		}
	}
	return output > 0 || len(lines) > 5
}

// discreet masks an answer that only its question shows to be a secret.
func discreet(question, answer string) string {
	if !containsAny(strings.ToLower(question), "password", "passphrase", "secret", "token", "api key") {
		return answer
	}
	const setting = "the password is "
	return strings.TrimPrefix(secret.Mask(setting+answer), setting)
}

// summary returns a document's title and the paragraph that best gives its
// point: the first under one of the named headings, or else the first of all.
func summary(document, headings string) (title, point string) {
	document = strings.TrimSpace(safe(document))
	if rest, ok := strings.CutPrefix(document, "---\n"); ok {
		if _, body, closed := strings.Cut(rest, "\n---\n"); closed {
			document = strings.TrimSpace(body)
		}
	}
	first, body, _ := strings.Cut(document, "\n")
	title = heading(first)
	if title == "" || shell.Among(strings.ToLower(title), "plan context "+headings) {
		return firstParagraph(document), ""
	}
	for rest := body; rest != ""; {
		var text string
		text, rest, _ = strings.Cut(rest, "\n")
		if name, _, _ := strings.Cut(strings.ToLower(heading(text)), " outcome"); shell.Among(name, headings) {
			return title, firstParagraph(rest)
		}
	}
	return title, firstParagraph(body)
}

// FromMessage returns the lines of the agent's final message that begin
// "Decision:", other than those that it quotes.
func FromMessage(final string) []Decision {
	if !mentionsDecision(final) {
		return nil
	}
	var decisions []Decision
	var fence plain.Fence
	for raw := range strings.Lines(safe(final)) {
		text, bulleted := unbullet(strings.TrimSpace(raw))
		if fence.Code(raw) || !bulleted && hasAnyPrefix(raw, "    ", "\t") {
			continue
		}
		text = afterLabel(text, "decision")
		if text == "" || shell.Among(strings.ToLower(strings.Trim(text, ".")), "none n/a") {
			continue
		}
		title, reason, _ := strings.Cut(text, entry.Because)
		if worded := line(title, reason); worded != "" {
			decisions = append(decisions, Decision{Text: worded})
		}
	}
	return decisions
}

// mentionsDecision spares most messages the masking and the reading.
func mentionsDecision(final string) bool { return containsAny(final, "ecision", "ECISION") }

// WithoutDecisions returns a final message less the lines that state decisions.
// It masks first, since a private key may begin in such a line.
func WithoutDecisions(final string) string {
	if !mentionsDecision(final) {
		return final
	}
	decides := func(line string) bool { return len(FromMessage(line)) > 0 }
	return strings.Join(slices.DeleteFunc(strings.SplitAfter(safe(final), "\n"), decides), "")
}

// afterLabel returns what follows "label:", which may be in bold or italics.
func afterLabel(text, label string) string {
	bare := strings.TrimLeft(text, "*_")
	emphasis := text[:len(text)-len(bare)]
	rest, ok := cutPrefixFold(bare, label)
	if !ok {
		return ""
	}
	for _, colon := range [...]string{emphasis + ":", ":" + emphasis} {
		if after, ok := strings.CutPrefix(rest, colon); ok {
			return strings.TrimSpace(after)
		}
	}
	if after, ok := strings.CutPrefix(rest, ":"); ok {
		return strings.TrimSpace(strings.Replace(after, emphasis, "", 1))
	}
	return ""
}
