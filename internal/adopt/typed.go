package adopt

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"heed/internal/disk"
	"heed/internal/past"
	"heed/internal/plain"
	"heed/pkg/capture"
	"heed/pkg/event"
	"heed/pkg/memory"
)

// Typed returns what the person typed in past sessions since a time, which may
// be zero. What was said more than once is one item.
func Typed(ctx context.Context, transcripts []past.Transcript, since time.Time) ([]Item, Reading) {
	transcripts = slices.DeleteFunc(slices.Clone(transcripts), func(t past.Transcript) bool {
		return t.Modified.Before(since)
	})
	sessions := make([]listener, len(transcripts))
	reading := readAll(ctx, transcripts, func(i int, s *past.Step) { sessions[i].take(s) })
	var items []Item
	for _, session := range sessions {
		items = append(items, session.items...)
	}
	items = slices.DeleteFunc(items, func(item Item) bool { return item.Time.Before(since) })
	return mergeRepeats(items), reading
}

// mergeRepeats keeps the likeliest of texts that open alike, with the newest time.
// The copies that a resumed session
// makes have the time of the original, and are no repeats.
func mergeRepeats(items []Item) (merged []Item) {
	slices.SortStableFunc(items, func(a, b Item) int { return b.Time.Compare(a.Time) })
	places, earliest := map[string]int{}, map[string]time.Time{}
	for _, item := range items {
		words := opening(item.Text)
		if _, known := places[words]; !known {
			places[words], merged = len(merged), append(merged, item)
		} else if kept := &merged[places[words]]; !earliest[words].Equal(item.Time) {
			kept.Times++
			if item.score > kept.score {
				kept.Source, kept.Text, kept.After, kept.score = item.Source, item.Text, item.After, item.score
			}
		}
		earliest[words] = item.Time
	}
	return merged
}

// opening returns a text's first words. A prompt that is sent again often has a new ending.
func opening(text string) string {
	const enough = 12
	apart := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	words := strings.FieldsFunc(strings.ToLower(text), apart)
	return strings.Join(words[:min(len(words), enough)], " ")
}

// A listener follows one session.
type listener struct {
	items []Item
	// call is the agent's last call of the turn, if any, and reply its last words.
	call  *past.Step
	reply string
	// acted is set once the agent has done anything since the last prompt.
	acted bool
}

func (l *listener) take(s *past.Step) {
	switch s.Kind {
	case event.End:
		l.call = nil // it may hold a whole file
	case event.BeforeCall:
		// A look at a file is seldom what a person objects to.
		if s.Subagent == "" && (!l.acted || l.call == nil || changes(&s.Call)) {
			l.call = s
		}
		l.reply, l.acted = "", true
	case event.Stop:
		if !l.acted {
			l.call = nil
		}
		l.reply, l.acted = "said: "+brief(s.FinalMessage), true
	case event.AfterBatch:
		l.call = s
		for _, typed := range s.Refusals {
			l.add(s, Refusal, typed, "tried "+describeCall(s))
		}
	case event.AfterCall:
		for _, answer := range s.Call.Result.Answers {
			if answer.Typed {
				l.add(s, Answer, answer.Text, "asked: "+brief(answer.Question))
			}
		}
	case event.Prompt:
		if s.Author == event.Person {
			l.prompt(s)
		}
	}
}

func (l *listener) prompt(s *past.Step) {
	source := Prompt
	if s.Interrupts {
		source = Interruption
	}
	before := len(l.items)
	l.add(s, source, s.Prompt, strings.Trim(describeCall(l.call)+"; "+l.reply, "; "))
	// A prompt that was cancelled and sent again, a little longer, counts once.
	if !l.acted && before > 0 && len(l.items) > before &&
		strings.HasPrefix(l.items[before].Text, l.items[before-1].Text) {
		l.items = slices.Delete(l.items, before-1, before)
	}
	l.acted = false
}

func (l *listener) add(s *past.Step, source Source, typed, after string) {
	typed = memory.Safe(typed)
	text := plain.Line(typed)
	if strings.Contains(strings.TrimSpace(typed), "\n") || text != shorten(text) {
		text = shorten(plain.Line(capture.Typed(typed)))
	}
	bareCommand := strings.HasPrefix(text, "/") && !strings.Contains(text, " ")
	if text == "" || bareCommand {
		return
	}
	// About half of the refusals in real sessions are corrections, and one prompt in seven.
	score := capture.Score(typed)
	switch source {
	case Refusal:
		score += likely + 1
	case Interruption:
		score += likely
	}
	text = strings.Clone(memory.Safe(text))
	l.items = append(l.items, Item{Source: source, Text: text, Time: s.Time, After: after, Times: 1, score: score})
}

func changes(c *event.Call) bool {
	return c.Kind == event.Shell || c.Kind == event.Change || c.Kind == event.MCP
}

// describeCall spells a step's call as a rule would: Bash(git push).
func describeCall(s *past.Step) string {
	if s == nil {
		return ""
	}
	c := &s.Call
	path := c.Path
	if len(c.Files) > 0 {
		path = c.Files[0].Path
	}
	if rel, ok := disk.Within(s.Launch, path); ok && path != "" {
		path = rel
	}
	if what := cmp.Or(c.Command, path, c.URL, c.Name); what != "" {
		return brief(c.Tool) + "(" + brief(what) + ")"
	}
	return brief(c.Tool)
}

// brief returns the opening of a text, masked and on one line.
func brief(text string) string {
	// Far more is masked than is kept, so that no cut hides the shape of a secret.
	const masked, kept = 2000, 120
	return strings.Clone(plain.Clip(memory.SafeLine(text[:min(len(text), masked)]), kept))
}
