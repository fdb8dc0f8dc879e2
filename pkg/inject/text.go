package inject

import (
	"fmt"
	"strings"

	"heed/internal/index"
	"heed/internal/plain"
	"heed/internal/search"
	"heed/internal/terms"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

const (
	fenceName  = "heed-memory"
	fenceOpen  = "<" + fenceName + ">\n"
	fenceClose = "</" + fenceName + ">"
)

// Fenced returns lines between the tags that tell them from the client's text.
func Fenced(lines string) string { return fenceOpen + lines + fenceClose }

// Defuse keeps stored text from opening or closing the fence, or the client's own.
func Defuse(text string) string {
	parts := strings.Split(text, "<")
	if len(parts) == 1 {
		return text
	}
	var b strings.Builder
	b.WriteString(parts[0])
	for _, part := range parts[1:] {
		name := strings.TrimLeft(part, " \t\n/\\")
		if name = strings.ToLower(name[:min(len(name), 16)]); strings.HasPrefix(name, fenceName) || strings.HasPrefix(name, "system-reminder") {
			b.WriteString("&lt;" + part)
		} else {
			b.WriteString("<" + part)
		}
	}
	return b.String()
}

// Bullet returns text as one list item. Its further lines are indented, so
// that none can pass for an entry or a heading.
func Bullet(text string) string {
	var b strings.Builder
	marker := "- "
	for line := range strings.Lines(Defuse(text)) {
		if line = strings.TrimRight(line, " \t\n"); line != "" {
			b.WriteString(marker + line + "\n")
			marker = "  "
		}
	}
	return b.String()
}

// label returns a line that the entries after it stand under, or nothing.
func label(parts ...string) string {
	if len(parts) == 0 {
		return ""
	}
	return Defuse(memory.SafeLine("["+strings.Join(parts, " › ")+"]")) + "\n"
}

// headings returns the headings of an entry that add to its text.
func (r *Request) headings(e *entry.Entry, f *index.Facts) []string {
	var kept []string
	for i, heading := range e.Headings {
		repeated := i+1 < len(e.Headings) && strings.Contains(e.Headings[i+1], heading)
		if !repeated && !strings.Contains(e.Text, heading) && (f.Kind != entry.Correction || !r.isTopic(f, heading)) {
			kept = append(kept, heading)
		}
	}
	return kept
}

func (r *Request) isTopic(f *index.Facts, heading string) bool {
	file := r.Index.FileOf(f.Number)
	return file.Role != file.Kind() && heading == r.Index.Details(file).Topic.Name
}

// line words an entry. text is its text, or a shorter form of it.
func (r *Request) line(e *entry.Entry, f *index.Facts, text string, dated bool) string {
	if dated && e.Date != 0 {
		text = e.Date.String() + ": " + text
	}
	if branch := e.Comment.Get(entry.Branch); e.Kind == entry.Decision && branch != "" && branch != entry.Word(r.Branch) && !r.IsDefault(branch) {
		text += " (on branch " + branch + ")"
	}
	if f.Stale(r.Today, r.StaleDays) {
		text += fmt.Sprintf(" (%d days old, may be stale)", r.Today-f.Checked)
	} else if f.Until != 0 {
		text += " (until " + f.Until.String() + ")"
	}
	return Bullet(text)
}

// Excerpt returns the sentences of a long entry that bear on the query, each
// with the next, which may hold its exception.
func Excerpt(text string, query *search.Query, limit int) string {
	var sentences []string
	for paragraph := range strings.SplitAfterSeq(text, "\n\n") {
		for i, item := range strings.Split(paragraph, "\n- ") {
			if i > 0 {
				item = "- " + item
			}
			sentences = append(sentences, plain.Sentences(item)...)
		}
	}
	scores, best := make([]int, len(sentences)), 0
	for i, sentence := range sentences {
		for _, word := range terms.Words(sentence) {
			if query.Matches(word) {
				scores[i]++
			}
		}
		best = max(best, scores[i])
	}
	var kept []string
	for i := 0; i < len(sentences); i++ {
		passage := plain.Line(strings.Join(sentences[i:min(i+2, len(sentences))], " "))
		if 2*scores[i] > best || best == 0 && i == 0 {
			if len(passage) <= limit {
				kept, limit = append(kept, passage), limit-len(passage)
				i++
			}
		}
	}
	return strings.Join(kept, " […] ")
}

func noteLine(n Note) string {
	return Bullet(fmt.Sprintf("From %s, %s: %s", n.From, n.Sent.Format("2006-01-02 15:04"), n.Text))
}
