package reader

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

// verifications returns the dates on which a text says that it was checked, as
// in "(verified 2026-06-15)". Of several on one line, the last counts.
func verifications(text string) (found []writtenDate) {
	// Nearly every entry is ruled out here, before any date is looked for.
	if !mayHaveDate(text) || !mentions(text, verifiedWords+"as of|") {
		return nil
	}
	var fence plain.Fence
	offset := 0
	for line := range strings.Lines(text) {
		var last writtenDate
		for at, isCode := 0, fence.Code(line); !isCode; {
			d, ok := findDate(line[at:])
			if !ok {
				break
			}
			before := line[at : at+d.start]
			d.start, d.end, at = offset+at+d.start, offset+at+d.end, at+d.end
			if saysVerified(before, line[at:]) {
				last = d
			}
		}
		if last.end > 0 {
			found = append(found, last)
		}
		offset += len(line)
	}
	return found
}

// saysVerified wants a clause of its own, so that "The order was confirmed on
// DATE" and "(not verified until DATE)" are left as the facts that they are.
func saysVerified(before, after string) bool {
	clause := strings.ToLower(before)
	for _, opener := range [...]string{"(", "（", "[", ",", ";", ". ", "—", "–", " - ", "|"} {
		if at := strings.LastIndex(clause, opener); at >= 0 {
			clause = clause[at+len(opener):]
		}
	}
	clause = strings.TrimPrefix(strings.TrimPrefix(strings.TrimFunc(clause, notWordRune), "last"), "re-")
	word, rest := cutWord(strings.TrimLeftFunc(strings.TrimPrefix(clause, "zuletzt"), notWordRune))
	if word+rest == "as of" {
		return strings.IndexAny(after, ")]") == 0 // "As of DATE, the API is v2" means since then
	}
	return among(verifiedWords, word) && wordCount(rest) <= 4 && !mentions(rest, deadlines+"for|delivery|")
}

// noteVerified sets what an entry's verified dates tell. The oldest counts, since
// a note is only as fresh as its stalest line.
func (r *reading) noteVerified(e *entry.Entry, p place) {
	dates := verifications(e.Text)
	for _, d := range dates {
		date := d.in(unsettled) // heed's own items read the same in any file
		if p.kind != ownItem {
			date = r.resolve(d, p.first)
		}
		e.Verified = min(cmp.Or(e.Verified, date), cmp.Or(date, e.Verified))
	}
	if len(dates) == 0 {
		return
	}
	if first := strings.Split(e.Comment.Get(entry.First), "|"); len(first) == len(dates) && first[0] != "" {
		e.FirstText = replaceDates(e.Text, dates, func(i int) string { return strings.ReplaceAll(first[i], "+", " ") })
	}
}

func replaceDates(text string, dates []writtenDate, with func(i int) string) string {
	for i, d := range slices.Backward(dates) {
		text = text[:d.start] + with(i) + text[d.end:]
	}
	return text
}

// Reverify returns the text of f with an entry's "verified" dates set to today,
// each in its own spelling. The entry's comment keeps the dates that it first
// had, and so the entry keeps its id. The text is returned as it is if the entry
// has no such date, or if the change would alter how anything else reads.
func Reverify(f File, e *entry.Entry, today entry.Date) string {
	r := read(f)
	i := r.find(e)
	if i < 0 || r.Entries[i].Verified == 0 || r.Entries[i].Verified >= today {
		return f.Text
	}
	old := r.Entries[i]
	// Where today's spelling would leave day and month in doubt, YYYY-MM-DD is used.
	for _, spell := range [...]func(string, writtenDate) string{
		func(was string, d writtenDate) string { return r.respell(was, d, today, isPadded(was, old.Comment)) },
		func(string, writtenDate) string { return today.String() },
	} {
		text, first := r.withDates(&old, spell)
		next := r.spliced(old.Start, old.End, text)
		if len(next.Entries) != len(r.Entries) || next.Entries[i].Verified != today {
			continue
		}
		comment := old.Comment.With(entry.First, cmp.Or(old.Comment.Get(entry.First), first))
		next = next.spliced(next.placeComment(next.places[i], comment))
		if len(next.Entries) == len(r.Entries) && next.Entries[i].Identify() == old.Identify() &&
			sameEntries(r.Entries[:i], next.Entries[:i]) && sameEntries(r.Entries[i+1:], next.Entries[i+1:]) {
			return next.file.Text
		}
	}
	return f.Text
}

// withDates returns an entry's lines with their verified dates written anew, and
// the former spellings as the comment keeps them.
func (r *reading) withDates(e *entry.Entry, spell func(was string, d writtenDate) string) (text, former string) {
	rest := r.file.Text[e.Start:e.End]
	var spellings []string
	from := 0
	for _, d := range verifications(e.Text) {
		was := e.Text[d.start:d.end]
		// The same date may stand earlier in the text, and mean something else there.
		lead := e.Text[max(from, strings.LastIndexByte(e.Text[:d.start], '\n')+1, d.start-8):d.start]
		if !strings.Contains(rest, lead+was) {
			lead = "" // a table's cell, whose label is the column's
		}
		if before, after, ok := strings.Cut(rest, lead+was); ok {
			text, rest = text+before+lead+spell(was, d), after
		}
		spellings, from = append(spellings, strings.ReplaceAll(was, " ", "+")), d.end
	}
	return text + rest, strings.Join(spellings, "|")
}

// isPadded reports whether a date is written with leading zeros. 12/31/2026 does
// not show it, but the date that the entry first had may.
func isPadded(date string, c entry.Comment) bool {
	for _, number := range numbersIn(date + " " + c.Get(entry.First)) {
		if number[0] == '0' || len(number) == 1 {
			return number[0] == '0'
		}
	}
	return !strings.ContainsFunc(date, unicode.IsLetter)
}

func numbersIn(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// respell writes a day as was is written: with the same order, marks, padding and language.
func (r *reading) respell(was string, d writtenDate, today entry.Date, padded bool) string {
	t := today.Time()
	if digits(was) == len("20060102") {
		return t.Format("20060102")
	}
	numbers := numbersIn(was)
	values := []int{t.Day(), int(t.Month()), t.Year()}
	switch {
	case len(numbers) == 2:
		values = []int{t.Day(), t.Year()}
	case len(numbers[0]) == 4:
		slices.Reverse(values)
	case d.dayFirst == 0 || d.monthFirst != 0 && r.order == monthFirst:
		values[0], values[1] = values[1], values[0]
	}
	var b strings.Builder
	for rest := was; rest != ""; {
		word, after := cutWord(rest)
		switch n := digits(rest); {
		case n > 0:
			value, width := values[0], 1
			if n == 2 && (padded || value > 99) {
				value, width = value%100, 2
			}
			word, after, values = fmt.Sprintf("%0*d", width, value), rest[n:], values[1:]
		case word == "":
			word, after = rest[:1], rest[1:]
		case among("|st|nd|rd|th|", word):
			word = ordinalSuffix(t.Day())
		case word == "er":
			word = ""
		case len(numbers) == 2 && monthNamed(word) != 0:
			word = sameLanguage(word, t.Month(), strings.HasPrefix(was[digits(was):], "."))
		}
		b.WriteString(word)
		rest = after
	}
	return b.String()
}

func ordinalSuffix(day int) string {
	if day/10 == 1 || day%10 > 3 {
		return "th"
	}
	return [...]string{"th", "st", "nd", "rd"}[day%10]
}

// sameLanguage names a month in the language, length and letter case of like.
// "15. April" is German, though "April" alone is taken for English.
func sameLanguage(like string, month time.Month, dotted bool) string {
	languages := monthNames
	if _, fromGerman, _ := strings.Cut(monthNames, "\n"); dotted && findMonth(like, fromGerman).number != 0 {
		languages = fromGerman
	}
	found := findMonth(like, languages)
	name := []rune(strings.Fields(found.language)[month-1])
	if found.abbreviated {
		name = name[:3]
	}
	if unicode.IsUpper(firstRune(like)) {
		name[0] = unicode.ToUpper(name[0])
	}
	if like == strings.ToUpper(like) {
		return strings.ToUpper(string(name))
	}
	return string(name)
}
