package reader

import (
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"heed/pkg/memory/entry"
)

// A writtenDate is a date as written, with both its readings: 03/04/2026 has two,
// 13/04/2026 only the first, and 2026-04-03 the same one twice.
type writtenDate struct {
	dayFirst, monthFirst entry.Date
	dotted               bool // nobody writes the month first with dots
	start, end           int
}

type order uint8

const (
	unknown order = iota // not looked for yet
	unsettled
	dayFirst
	monthFirst
)

func (s writtenDate) ambiguous() bool {
	return s.dayFirst != s.monthFirst && s.dayFirst != 0 && s.monthFirst != 0
}

func (s writtenDate) in(o order) entry.Date {
	switch {
	case !s.ambiguous():
		return max(s.dayFirst, s.monthFirst)
	case o == monthFirst:
		return s.monthFirst
	case o == dayFirst || s.dotted:
		return s.dayFirst
	}
	return 0
}

// resolve returns the day that a date on line i means in this file, or zero.
func (r *reading) resolve(s writtenDate, i int) entry.Date {
	if s.ambiguous() && r.order == unknown {
		r.order = r.settleOrder()
	}
	date := s.in(r.order)
	if date == 0 && !r.saidNoOrder {
		r.saidNoOrder = true
		r.report(i, "the dates do not show whether the day or the month comes first, so position orders these entries",
			"write dates as YYYY-MM-DD")
	}
	return date
}

// settleOrder looks for dates that can be read in only one order. It leaves out
// heed's own items, so that adding one changes no other entry's date.
func (r *reading) settleOrder() order {
	days := strings.Contains(r.file.Text, orderComment(dayFirst))
	months := strings.Contains(r.file.Text, orderComment(monthFirst))
	for _, b := range r.blocks {
		if b.kind == ownItem || b.kind == code {
			continue
		}
		for _, l := range r.lines[b.first:b.end] {
			for s, ok := findDate(l.text); ok; s, ok = findDate(l.text) {
				days, months = days || s.monthFirst == 0, months || s.dayFirst == 0
				l.text = l.text[s.end:]
			}
		}
	}
	switch {
	case days == months:
		return unsettled
	case days:
		return dayFirst
	}
	return monthFirst
}

// orderComment returns the comment that tells an order, or nothing if it is none.
func orderComment(o order) string {
	return [...]string{dayFirst: "<!-- dates: day first -->", monthFirst: "<!-- dates: month first -->"}[o]
}

// ParseDate reads a text that is one date, in any spelling that a file may
// have. It returns zero if the day cannot be told from the month.
func ParseDate(text string) entry.Date {
	if s, ok := dateAt(text); ok && s.end == len(text) {
		return s.in(unsettled)
	}
	return 0
}

// findDate returns the first date in s that starts a word or follows "_" or "-".
func findDate(s string) (writtenDate, bool) {
	if !strings.ContainsAny(s, "0123456789") {
		return writtenDate{}, false
	}
	last := ' '
	for i, c := range s {
		digit := '0' <= c && c <= '9'
		inNumber := unicode.IsDigit(last) || last == '.' && digit
		inWord := unicode.IsLetter(last) && (!digit || last < utf8.RuneSelf)
		last = c
		if !inNumber && !inWord && (digit || unicode.IsLetter(c)) {
			if d, ok := dateAt(s[i:]); ok {
				d.start, d.end = i, i+d.end
				return d, true
			}
		}
	}
	return writtenDate{}, false
}

// mayHaveDate is far quicker than [findDate]. A date has a whole year, or numbers with a mark between them.
func mayHaveDate(s string) bool {
	for i := range len(s) - 2 {
		if s[i]-'0' > 9 || s[i+2]-'0' > 9 {
			continue
		}
		if century := s[i : i+2]; century == "19" || century == "20" || strings.ContainsAny(century, "/.-") {
			return true
		}
	}
	return false
}

// dateAt reads the date that s starts with.
func dateAt(s string) (writtenDate, bool) {
	var d writtenDate
	rest := ""
	switch n := digits(s); n {
	case 8:
		d.dayFirst, rest = newDate(number(s[:4]), number(s[4:6]), number(s[6:8])), s[8:]
		d.monthFirst = d.dayFirst
	case 4:
		d.dayFirst, rest = yearFirst(s)
		d.monthFirst = d.dayFirst
	case 0, 1, 2:
		d, rest = yearLast(s)
		if d == (writtenDate{}) {
			d.dayFirst, rest = withMonthName(s)
			d.monthFirst = d.dayFirst
		}
	}
	d.end = len(s) - len(rest)
	// The bounds keep build numbers and amounts from passing as dates.
	const earliest, latest = 719163, 766645 // 1970-01-01 and 2100-01-01
	date := max(d.dayFirst, d.monthFirst)
	return d, earliest <= date && date < latest
}

// yearFirst reads 2026-01-02, 2026/1/2, 2026. 1. 2., 2026年1月2日 and 2026년 1월 2일.
func yearFirst(s string) (entry.Date, string) {
	for _, marks := range [...]struct{ year, month, day string }{
		{"-", "-", ""}, {"/", "/", ""}, {"_", "_", ""}, {". ", ". ", "."}, {".", ".", ""},
		{"年", "月", "日"}, {"년", "월", "일"},
	} {
		rest, hasYear := strings.CutPrefix(strings.TrimPrefix(s[4:], " "), marks.year)
		month, rest := cutNumber(trimStart(rest))
		rest, hasMonth := strings.CutPrefix(strings.TrimPrefix(rest, " "), marks.month)
		if hasYear && hasMonth {
			day, rest := cutNumber(trimStart(rest))
			if after, ok := strings.CutPrefix(trimStart(rest), marks.day); ok && marks.day != "" {
				rest = after
			}
			return newDate(number(s[:4]), month, day), rest
		}
	}
	return 0, s
}

// yearLast reads 2/1/2026, 02-01-2026, 2.1.2026, 2/1/26 and 02.01.26, but not
// the version 1.2.26.
func yearLast(s string) (writtenDate, string) {
	a, rest := cutNumber(s)
	if a == 0 || strings.IndexAny(rest, "/.-") != 0 {
		return writtenDate{}, s
	}
	mark := rest[:1]
	b, rest := cutNumber(rest[1:])
	rest, ok := strings.CutPrefix(rest, mark)
	n := digits(rest)
	short := n == 2 && (mark == "/" || len(s)-len(rest) == len("02.01.")) && !strings.HasPrefix(rest[n:], mark)
	if !ok || n != 4 && !short {
		return writtenDate{}, s
	}
	year := number(rest[:n])
	if short {
		year += 2000
	}
	return writtenDate{dayFirst: newDate(year, b, a), monthFirst: newDate(year, a, b), dotted: mark == "."}, rest[n:]
}

// withMonthName reads "Jan 2nd, 2026", "2. Januar 2026" and "2 de enero de 2026".
func withMonthName(s string) (entry.Date, string) {
	day, rest := cutDay(s)
	word, rest := cutWord(rest)
	rest = skipJoiner(rest)
	if day == 0 {
		day, rest = cutDay(rest)
	}
	if day == 0 || digits(rest) != 4 {
		return 0, s
	}
	return newDate(number(rest[:4]), monthNamed(word), day), strings.TrimPrefix(rest[4:], " г.")
}

func cutDay(s string) (int, string) {
	day, rest := cutNumber(s)
	if day == 0 {
		return 0, s
	}
	if word, after := cutWord(rest); among("|st|nd|rd|th|er|º|", word) {
		rest = after
	}
	return day, skipJoiner(rest)
}

func skipJoiner(s string) string {
	s = strings.TrimLeft(s, " .,-")
	if word, rest := cutWord(s); word == "de" || word == "of" {
		return trimStart(rest)
	}
	return s
}

// A namedMonth is a month as a word names it.
type namedMonth struct {
	number      int
	language    string // its line of monthNames
	abbreviated bool
}

func monthNamed(word string) int { return findMonth(word, monthNames).number }

// findMonth takes a whole name, or else its first three or four letters.
func findMonth(word, languages string) (found namedMonth) {
	word = strings.ToLower(word)
	letters := utf8.RuneCountInString(word)
	if letters < 3 || !strings.Contains(languages, word) {
		return found
	}
	for language := range strings.Lines(languages) {
		for i, name := range strings.Fields(language) {
			if name == word {
				return namedMonth{number: i + 1, language: language}
			}
			if found.number == 0 && letters <= 4 && strings.HasPrefix(name, word) {
				found = namedMonth{number: i + 1, language: language, abbreviated: true}
			}
		}
	}
	return found
}

func cutWord(s string) (word, rest string) {
	rest = strings.TrimLeftFunc(s, unicode.IsLetter)
	return s[:len(s)-len(rest)], rest
}

// cutNumber returns zero unless s starts with a number of one or two digits.
func cutNumber(s string) (int, string) {
	n := digits(s)
	if n > 2 {
		return 0, s
	}
	return number(s[:n]), s[n:]
}

func number(digits string) int {
	if digits == "" {
		return 0
	}
	n, _ := strconv.Atoi(digits) // the callers pass a few digits and nothing else
	return n
}

func newDate(year, month, day int) entry.Date { return entry.NewDate(year, time.Month(month), day) }
