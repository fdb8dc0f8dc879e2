package adopt

import (
	"slices"
	"strings"
	"unicode"

	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/internal/shell"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Files are the places where rules are written down.
type Files struct {
	Memory       []*memory.Document
	Instructions []*memory.Document
	// Notes are the client's own, of which only feedback counts.
	Notes []*memory.Document
}

// Rules returns the written rules that have no guard. One that stands in
// several places is given once.
func Rules(files Files) []Item {
	g := &gatherer{known: map[string]bool{}}
	for _, e := range entriesOf(files.Memory) {
		// What was forgotten is not proposed again either.
		if len(e.Guards) > 0 || e.Archived {
			g.isNew(e)
		}
	}
	for _, e := range entriesOf(files.Memory) {
		switch {
		case e.Archived:
		case e.Kind == entry.Correction:
			g.add(Memory, e, likely+1)
		case e.Kind == entry.Rule:
			g.add(Memory, e, 1)
		}
	}
	for _, doc := range files.Notes {
		if !doc.IsFeedback() {
			continue
		}
		note := &entry.Entry{Path: doc.File.Abs(), Line: 1}
		for _, e := range doc.Entries {
			note.Text += e.Text + "\n"
		}
		g.add(Feedback, note, likely+1)
	}
	for _, e := range entriesOf(files.Instructions) {
		g.add(Instructions, e, 0)
	}
	return g.items
}

func entriesOf(docs []*memory.Document) (entries []*entry.Entry) {
	for _, doc := range docs {
		for i := range doc.Entries {
			entries = append(entries, &doc.Entries[i])
		}
	}
	return entries
}

type gatherer struct {
	items   []Item
	reducer likeness.Reducer
	known   map[string]bool
}

// isNew reports whether an entry says something that is not known, which it then is.
func (g *gatherer) isNew(e *entry.Entry) bool {
	meaning := g.reducer.Of(e.Text).Meaning
	known := g.known[meaning]
	g.known[meaning] = true
	return !known
}

func (g *gatherer) add(source Source, e *entry.Entry, score int) {
	text := ruleText(e.Text)
	if text == "" || !g.isNew(e) {
		return
	}
	score += force(e)
	item := Item{Source: source, Text: shorten(text), Place: memory.SafeLine(e.Place()), score: score}
	if n := len(e.Headings); n > 0 {
		item.Under = plain.Clip(plain.Line(e.Headings[n-1]), 60)
	}
	if source == Memory {
		item.ID = e.ID.String()
	}
	g.items = append(g.items, item)
}

// ruleText returns a rule on one line, with only the beginning of any code.
func ruleText(text string) string {
	prose := plain.BeforeCode(text)
	code := ""
	if strings.HasSuffix(strings.TrimRight(prose, "* \n"), ":") || strings.TrimSpace(prose) == "" {
		code = plain.Clip(plain.Line(text[len(prose):]), 180)
	}
	return plain.Line(prose + " " + code)
}

// force says how strongly a written entry orders something. Most of an
// instruction file describes the project, and has none.
func force(e *entry.Entry) (score int) {
	const (
		orders   = "always never don't do avoid use prefer run keep follow ask only no make ensure before after"
		binds    = "must mustn't shouldn't don't"
		stresses = "MUST NEVER ALWAYS NOT REQUIRED MANDATORY CRITICAL IMPORTANT"
	)
	prose := plain.BeforeCode(e.Text)
	among := func(list, text string) bool {
		isBreak := func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' }
		words := strings.FieldsFunc(text, isBreak)
		return slices.ContainsFunc(words, func(w string) bool { return shell.Among(w, list) })
	}
	// An order may follow a label, as in "**Tests:** run them first".
	_, unlabelled, _ := strings.Cut(prose, ":")
	for _, sentence := range append(plain.Sentences(prose), unlabelled) {
		first, _, _ := strings.Cut(strings.TrimLeft(strings.ToLower(sentence), "*_ "), " ")
		if shell.Among(first, orders) {
			score = likely
		}
	}
	if among(binds, strings.ToLower(prose)) {
		score = likely + 1
	}
	if among(stresses, prose+" "+strings.Join(e.Headings[max(len(e.Headings)-1, 0):], "")) {
		score = likely + 2
	}
	// A rule that names a command or a path is the kind that a guard can enforce.
	if score > 0 && strings.Contains(e.Text, "`") {
		score++
	}
	return score
}
