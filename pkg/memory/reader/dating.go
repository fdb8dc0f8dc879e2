package reader

import (
	"strings"
	"unicode"

	"heed/pkg/memory/entry"
)

const separators = " \t:：-–—|｜·,，"

// An opening is a date at the start of a line, and the line without it.
type opening struct {
	writtenDate
	rest string
	// apart is set when a bracket, a time or a separator shows that the date
	// is no part of the sentence.
	apart bool
}

// cutOpening reads "[2026-01-02 10:15] - rest", "**Mon 2 Jan 2026:** rest" and their like.
func cutOpening(s string) (o opening, ok bool) {
	from := strings.TrimLeftFunc(s, func(r rune) bool {
		return strings.ContainsRune("[(（【*_`\"\\ 📅🗓\ufe0f", r)
	})
	marks := s[:len(s)-len(from)]
	if word, rest := cutWord(from); strings.IndexAny(rest, ",. ") == 0 && among(weekdays, strings.ToLower(word)) {
		from = strings.TrimLeft(rest, ",. ")
	}
	o.writtenDate, ok = dateAt(from)
	if !ok {
		return o, false
	}
	after := from[o.end:]
	rest := skipClock(after)
	// Only a mark that was opened before the date can close after it.
	pending := ""
	for _, pair := range [...]struct{ open, shut string }{
		{"`", "`"}, {`"`, `"`}, {`\[`, `\]`}, {"[", "]"}, {"(", ")"}, {"（", "）"}, {"【", "】"},
		{"**", "**"}, {"*", "*"}, {"_", "_"},
	} {
		if strings.Contains(marks, pair.open) {
			marks = strings.Replace(marks, pair.open, "", 1)
			if closed, found := strings.CutPrefix(strings.TrimLeft(rest, ":："), pair.shut); found {
				rest = closed
			} else {
				pending = pair.open + pending
			}
		}
	}
	if strings.HasPrefix(rest, "(") && strings.HasSuffix(after[:len(after)-len(rest)], "]") {
		return o, false // a link
	}
	next := strings.TrimPrefix(rest, "-")
	if len(rest) == len(after) && next != "" && next[0] < unicode.MaxASCII && hasWords(next[:1]) {
		return o, false // the start of an id or a file's name
	}
	o.rest = trimSeparators(rest)
	o.apart = o.rest == "" || trim(after[:len(after)-len(o.rest)]) != ""
	if o.rest != "" {
		o.rest = pending + o.rest
	}
	return o, true
}

// trimSeparators leaves the dashes of "--force" and "-1".
func trimSeparators(s string) string {
	rest := strings.TrimLeft(s, separators)
	cut := s[:len(s)-len(rest)]
	if rest != "" && strings.Contains(cut, " ") {
		return s[len(strings.TrimRight(cut, "-")):]
	}
	return rest
}

// skipClock passes over a weekday, a time of day and its zone.
func skipClock(s string) string {
	if word, rest := cutWord(strings.TrimLeft(s, " (（")); among(weekdays, strings.ToLower(word)) {
		if after := strings.TrimLeft(rest, ")）"); after != rest || rest == "" {
			s = after
		}
	}
	rest := strings.TrimLeft(s, " T_,@~")
	n := digits(rest)
	if n == 0 || n > 2 || !strings.HasPrefix(rest[n:], ":") || digits(rest[n+1:]) != 2 {
		return s
	}
	for rest = rest[n:]; len(rest) > 1 && strings.ContainsAny(rest[:1], ":.+-") && startsWithDigit(rest[1:]); {
		rest = rest[1+digits(rest[1:]):]
	}
	for range 2 {
		if word, after := cutWord(strings.TrimPrefix(rest, " ")); among(zones, word) {
			rest = after
			if len(rest) > 1 && (rest[0] == '+' || rest[0] == '-') && startsWithDigit(rest[1:]) {
				rest = rest[1+digits(rest[1:]):]
			}
		}
	}
	return rest
}

func opensWithDate(s string) bool {
	_, ok := cutOpening(s)
	return ok
}

func setsDateApart(s string) bool {
	o, ok := cutOpening(s)
	return ok && o.apart
}

// cutDate dates the first line of an entry, which is line i, and removes the
// date unless it is part of the sentence or cannot be settled.
func (r *reading) cutDate(s string, i int) (entry.Date, string) {
	if o, ok := cutOpening(s); ok {
		date := r.resolve(o.writtenDate, i)
		if date != 0 && (o.apart || !startsLower(o.rest)) {
			return date, o.rest
		}
		return date, s
	}
	if written, ok := bracketedDate(s); ok {
		return r.resolve(written, i), s
	}
	return 0, s
}

// bracketedDate finds a date that stands outside the sentence: in brackets, in the
// id that opens the line, or at the end after a dash.
func bracketedDate(s string) (writtenDate, bool) {
	const tries = 4 // more dates than this make a line a schedule
	for at, n := 0, 0; n < tries; n++ {
		written, ok := findDate(s[at:])
		if !ok {
			break
		}
		before, after := trimEnd(s[:at+written.start]), skipClock(s[at+written.end:])
		at += written.end
		if rest, ok := cutID(s); ok && at <= len(s)-len(rest) {
			return written, true
		}
		open := strings.LastIndexAny(before, "([（【")
		if open >= 0 && strings.IndexAny(after, ")]）】,;") == 0 && !strings.HasSuffix(before[:open], "]") {
			label := nameOf(before[open:])
			if label == "" && !strings.HasPrefix(after, "](") || among(dateLabels, label) {
				return written, true
			}
		}
		afterDash := strings.HasSuffix(before, "—") || strings.HasSuffix(before, "–") || strings.HasSuffix(before, " -")
		if afterDash && strings.Trim(after, ".*_") == "" {
			return written, true
		}
	}
	return writtenDate{}, false
}

// fieldDate finds a date among an entry's labelled lines. In a record, a label
// in any language will do if its value is a date and no more.
func (r *reading) fieldDate(first, end int, record bool) entry.Date {
	var other writtenDate
	otherLine := -1
	for i := first; i < end; i++ {
		label, value := r.fieldAt(i, end)
		if label == "" && !record {
			continue
		}
		o, ok := cutOpening(value)
		if !ok {
			continue
		}
		name := nameOf(label)
		if among(dateLabels, name) {
			return r.resolve(o.writtenDate, i)
		}
		if record && otherLine < 0 && !hasWords(o.rest) && !mentions(name, deadlines) {
			other, otherLine = o.writtenDate, i
		}
	}
	if otherLine < 0 {
		return 0
	}
	return r.resolve(other, otherLine)
}
