package reader

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

const (
	commentOpen  = "<!--"
	commentClose = "-->"
)

// hideComments takes the comments out of every line that is not code. One that
// never closes stays text, since it would otherwise hide the rest of the file.
func (r *reading) hideComments() {
	for i := r.bodyStart; i < len(r.lines); i++ {
		l := &r.lines[i]
		if l.fenced || l.hidden || !strings.Contains(l.text, commentOpen) {
			continue
		}
		var open int
		l.text, l.comment, open = stripComments(l.text)
		if open >= 0 {
			atStart := trimStart(l.text[:open]) == ""
			end := r.commentEnd(i, atStart)
			r.dangling = r.dangling || end < 0
			if end >= 0 {
				l.text = trimEnd(l.text[:open])
				r.hideThrough(i+1, end)
			} else if atStart {
				r.unclosed = min(r.unclosed, i)
				r.report(i, "a comment is never closed", `end it with "-->"; until then it is read as text`)
			}
		}
		l.hidden = l.text == ""
	}
}

func (r *reading) hideThrough(first, last int) {
	for i := first; i <= last; i++ {
		l, rest := &r.lines[i], ""
		if i == last {
			rest = trimStart(l.text[strayClose(l.text)+len(commentClose):])
		}
		*l = line{start: l.start, text: rest, hidden: rest == "", inComment: true}
	}
}

// commentEnd returns the line that closes a comment left open on line i, or -1.
// Whole comments within it are passed over, so that entries can be commented
// out. A comment that starts in mid-line ends with its paragraph at the latest.
func (r *reading) commentEnd(i int, atStart bool) int {
	for i++; i < len(r.lines); i++ {
		text := r.lines[i].text
		if at := strayClose(text); at >= 0 {
			if date, _ := cutOwnDate(text); date == 0 || at+len(commentClose) == len(text) {
				return i
			}
		}
		reopens := strings.Count(text, commentOpen) > strings.Count(text, commentClose)
		staysOpen := reopens || !strings.HasSuffix(text, commentClose)
		if atStart && staysOpen && strings.HasPrefix(trimStart(text), commentOpen) {
			break
		}
		if !atStart && (text == "" || strings.Contains(text, commentOpen)) {
			break
		}
	}
	return -1
}

// strayClose finds a "-->" that closes nothing opened in s.
func strayClose(s string) int {
	at := strings.Index(s, commentClose)
	switch {
	case at < 0 || !strings.Contains(s[:at+2], commentOpen):
		return at
	case strings.Count(s, commentClose) > strings.Count(s, commentOpen):
		return strings.LastIndex(s, commentClose)
	}
	return -1
}

// stripComments returns a line without its whole comments, the one among them
// that is heed's, and where in the result an unclosed comment opens, or -1.
func stripComments(s string) (text string, own entry.Comment, open int) {
	var kept []byte
	at, lead := 0, len(s)-len(trimStart(s))
	open = eachComment(s, func(start, end int) {
		if c := inside(s[start:end]); isOwnComment(c) {
			own = entry.Comment(c)
		}
		before := s[at:start]
		switch {
		case start == lead:
			end = len(s) - len(trimStart(s[end:]))
		case end == len(s) || s[end] == ' ':
			before = trimEnd(before)
		case strings.ContainsAny(s[end:end+1], "`!->"):
			before = trimEnd(before) + " " // or the two sides could join into markup
		}
		if at == 0 && end == len(s) {
			text = before // the usual case, which needs no copy
		} else {
			kept = append(kept, before...)
		}
		at = end
	})
	if text == "" {
		text = string(kept) + s[at:]
	}
	if open >= 0 {
		open = max(len(text)-(len(s)-open), 0)
	}
	return trimEnd(text), own, open
}

// eachComment visits the comments of a line that stand outside code spans, and
// returns where an unclosed one opens, or -1. Comments at the very end count
// whatever precedes them, so no backtick in an entry can capture heed's.
func eachComment(s string, visit func(start, end int)) (open int) {
	last := make([][2]int, 0, 2)
	for {
		inner, closed := strings.CutSuffix(s, commentClose)
		if !closed {
			break
		}
		at := strings.LastIndex(inner, commentOpen)
		if at < 0 || strings.Contains(inner[at:], commentClose) {
			break
		}
		if c := inner[at+len(commentOpen):]; strings.Contains(c, "`") && !isOwnComment(trim(c)) {
			break // it may have opened inside a code span
		}
		last, s = append(last, [2]int{at, len(s)}), trimEnd(s[:at])
	}
	open = -1
	if strings.Contains(s, commentOpen) {
		open = scanComments(s, visit)
	}
	for _, span := range slices.Backward(last) {
		visit(span[0], span[1])
		open = -1
	}
	return open
}

func scanComments(s string, visit func(start, end int)) (open int) {
	// Each backtick without a partner costs a scan of the line, so few get one.
	tries := 8
	for i := 0; i < len(s); {
		switch {
		case s[i] == '`' && tries > 0:
			if _, rest, ok := cutCodeSpan(s[i:]); ok {
				i = len(s) - len(rest)
			} else {
				i, tries = len(s)-len(strings.TrimLeft(s[i:], "`")), tries-1
			}
		case strings.HasPrefix(s[i:], commentOpen):
			n := strings.Index(s[i+len(commentOpen):], commentClose)
			if n < 0 {
				return i
			}
			end := i + len(commentOpen) + n + len(commentClose)
			visit(i, end)
			i = end
		default:
			i++
		}
	}
	return -1
}

// cutCodeSpan reads the code span that s starts with.
func cutCodeSpan(s string) (content, rest string, ok bool) {
	inner := strings.TrimLeft(s, "`")
	ticks := len(s) - len(inner)
	for rest = inner; ticks > 0; {
		at := strings.IndexByte(rest, '`')
		if at < 0 {
			break
		}
		after := strings.TrimLeft(rest[at:], "`")
		if len(rest)-at-len(after) == ticks {
			content = inner[:len(inner)-len(after)-ticks]
			if strings.HasPrefix(content, " ") && strings.HasSuffix(content, " ") && strings.Trim(content, " ") != "" {
				content = content[1 : len(content)-1]
			}
			return content, after, true
		}
		rest = after
	}
	return "", s, false
}

func inside(comment string) string {
	return trim(comment[len(commentOpen) : len(comment)-len(commentClose)])
}

// isOwnComment tells heed's words from a remark typed by hand: it has a key
// that heed knows, or nothing but a time, marks and key:value words.
func isOwnComment(c string) bool {
	if strings.Contains(c, commentOpen) {
		return false
	}
	regular := c != ""
	for word := range strings.FieldsSeq(c) {
		key, value, _ := strings.Cut(word, ":")
		switch key {
		case entry.Pinned, entry.Promoted, entry.Reviewed:
		case entry.By, entry.Session, entry.Commit, entry.Branch, entry.Call, entry.Confirmed, entry.Checked,
			entry.Until, entry.Also, entry.First:
			if value != "" {
				return true
			}
			regular = false
		default:
			regular = regular && value != "" && !strings.HasPrefix(value, "//")
		}
	}
	return regular
}
