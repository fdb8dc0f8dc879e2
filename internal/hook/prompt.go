package hook

import (
	"errors"
	"slices"
	"strings"

	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/search"
	"heed/internal/store"
	"heed/pkg/capture"
	"heed/pkg/event"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

func (h *handler) prompt() error {
	prompt := h.event.Prompt
	if h.event.Author == event.Client {
		return nil
	}
	h.tidy()
	advice, err := h.catchCorrection()
	faults := h.Index().Faults()
	h.Faults = append(h.Faults, faults...)
	h.inbox = h.OpenInbox()

	c := h.context()
	recall := h.recall(c, h.Config.Budget.Prompt)
	recall.Advice, recall.Query = advice, search.NewQuery(words(prompt), h.Today)
	records := h.release()
	if !recall.Query.Vague() {
		recall.Ranking = search.Rank(h.Index(), recall.Query)
		// Only words that the memory has are kept, so none of them is a secret.
		if known := recall.Ranking.Known; len(known) > 0 {
			known = slices.Sorted(slices.Values(known[:min(len(known), 16)]))
			records = append(records, journal.NewRecord(journal.Sought, append([]string{""}, known...)...))
		}
		if h.Config.DailyLog {
			records = append(records, journal.NewRecord(journal.Asked, "", store.Opening(prompt, 160)))
		}
	}
	// The journal failing is reported when a session starts.
	_ = h.Log.Append(append(records, h.update(c, recall, journal.Recalled)...)...)
	return err
}

// catchCorrection returns what to tell the agent about a rule in the prompt.
func (h *handler) catchCorrection() (advice string, err error) {
	if h.event.Author != event.Person {
		return "", nil
	}
	if rule, ok := capture.Explicit(h.event.Prompt); ok {
		return h.remember(rule)
	}
	if sentence, ok := capture.SoundsLasting(h.event.Prompt); ok {
		return h.nudge("This prompt", sentence), nil
	}
	return "", nil
}

// words returns what a prompt seeks by: masked, since the words that match are
// kept, and of a pasted log only its two ends.
func words(prompt string) string {
	const end = 16 << 10
	if len(prompt) > 2*end {
		prompt = prompt[:end] + " " + prompt[len(prompt)-end:]
	}
	return strings.ReplaceAll(memory.Safe(prompt), "[masked]", " ")
}

// remember saves a prompt's rule as the user's, and returns what to tell the agent.
func (h *handler) remember(rule string) (string, error) {
	text, err := store.Clean(rule)
	if err != nil {
		return "", errors.New("the correction was not saved: " + err.Error())
	}
	h.By = entry.User
	defer func() { h.By = entry.Agent }()
	e := h.NewEntry(entry.Correction, text)
	if h.Stranger() != "" {
		h.WarnStranger()
		return "", h.SetAside(e)
	}
	saved, err := h.Save(h.Memory.Home(h.Scope(), entry.Correction), store.Header(entry.Correction), e)
	if err != nil {
		return "", h.keepWaiting(e, err)
	}
	receipt := "saved correction " + saved.ID.String() + " in " + saved.Path
	if saved.Repeat {
		receipt = "confirmed correction " + saved.ID.String() + " in " + saved.Path
	} else if fallen := h.Overflow(saved.Entry); len(fallen) > 0 {
		receipt += "; the briefing is full, and now leaves out: " + plain.Clip(fallen[0].Title, 80)
	}
	for _, clash := range saved.Clashes[:min(len(saved.Clashes), 1)] {
		receipt += "; it may clash with " + clash.ID.String() + ": " + plain.Clip(inject.Title(clash), 80)
	}
	h.Notices = append(h.Notices, receipt)
	h.MarkSeen(saved.Entry, store.ByWriting)
	return "The correction in this prompt is saved already.\n", nil
}

// nudge keeps a candidate for review, and returns the two lines that ask the
// agent to word it. Patterns alone are mostly wrong, so they never write memory.
func (h *handler) nudge(source, said string) string {
	said = plain.Clip(memory.SafeLine(said), 400)
	_ = h.Journal.Queue().Add(journal.Candidate, h.Session, h.Name(), said) // the nudge is given all the same
	return source + " may state a lasting rule. If it should hold in later sessions, word it as one sentence and save it: `" + h.Program + " correct 'RULE'`.\n" +
		"Where a tool call could break it, add a guard, such as `--block 'Bash(npm *)'` or `--before 'Edit(migrations/**)'`.\n"
}

func (h *handler) afterBatch() {
	_ = h.Log.Append(h.release()...) // a hold also ends by itself
	for _, said := range h.event.Refusals {
		if rule, ok := capture.Explicit(said); ok {
			_, err := h.remember(rule)
			h.Fault(err)
		} else if !search.NewQuery(said, 0).Empty() {
			h.reply.Context = inject.Fenced(h.nudge("The user's reply to that call", said))
		}
	}
}
