package search

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"heed/pkg/memory/entry"
)

// A period is a span of days that a query names.
type period struct {
	first, last entry.Date
	// yearly is set when no year was named: the span holds in any year.
	yearly bool
}

// Things are often written down some days after they happen.
const daysLate = 7

// holds says how well a date fits: 1 inside the period, less just after it.
func (p period) holds(d entry.Date) float32 {
	if p.yearly {
		_, month, day := d.Time().Date()
		d = entry.NewDate(p.first.Time().Year(), month, day)
	}
	switch {
	case d < p.first || d > p.last+daysLate:
		return 0
	case d > p.last:
		return 0.5
	}
	return 1
}

// leapYear stands in for a year that was not named, and has every day.
const leapYear = 2000

// periodAt reads a period from the start of words, which are in lower case,
// and returns how many it used. previous is the word before them.
func periodAt(previous string, words []string, today entry.Date) (period, int) {
	word := func(i int) string {
		if i < len(words) {
			return words[i]
		}
		return ""
	}
	if p, n := relative(word, previous, today); n > 0 {
		return p, n
	}
	if d := entry.NewDate(year(word(0)), time.Month(number(word(1), 1, 12)), dayOfMonth(word(2))); d != 0 {
		return period{first: d, last: d}, 3
	}
	const leadsToDate = " in on of during since from last early late mid until by before after "
	after := strings.Contains(leadsToDate, " "+previous+" ")
	if y := year(word(0)); y != 0 && after {
		return period{first: entry.NewDate(y, 1, 1), last: entry.NewDate(y, 12, 31)}, 1
	}

	n, day := 0, dayOfMonth(word(0))
	if day != 0 {
		n++
		if word(n) == "of" {
			n++
		}
	}
	month := monthOf(word(n))
	if month == 0 {
		return period{}, 0
	}
	n++
	if day == 0 && dayOfMonth(word(n)) != 0 {
		day, n = dayOfMonth(word(n)), n+1
	}
	y := year(word(n))
	if y != 0 {
		n++
	} else if day == 0 && !after { // "may" and "march" are also verbs
		return period{}, 0
	}
	p := period{yearly: y == 0}
	y = cmp.Or(y, leapYear)
	p.first, p.last = entry.NewDate(y, month, day), entry.NewDate(y, month, day)
	if p.first == 0 {
		p.first, p.last = monthSpan(y, month)
	}
	return p, n
}

func relative(word func(int) string, previous string, today entry.Date) (period, int) {
	weekday := entry.Date(today.Time().Weekday()+6) % 7 // from Monday
	unit := func(name string, back int) (period, bool) {
		y, m, _ := today.Time().Date()
		switch strings.TrimSuffix(name, "s") {
		case "day", "night", "morning":
			return period{first: today - entry.Date(back), last: today - entry.Date(back)}, true
		case "week":
			monday := today - weekday - entry.Date(7*back)
			return period{first: monday, last: monday + 6}, true
		case "month":
			first, last := monthSpan(y, m-time.Month(back))
			return period{first: first, last: last}, true
		case "year":
			return period{first: entry.NewDate(y-back, 1, 1), last: entry.NewDate(y-back, 12, 31)}, true
		}
		return period{}, false
	}
	switch word(0) {
	case "today":
		return period{first: today, last: today}, 1
	case "yesterday":
		return period{first: today - 1, last: today - 1}, 1
	case "this":
		if p, ok := unit(word(1), 0); ok {
			return p, 2
		}
	case "last", "past":
		if p, ok := unit(word(1), 1); ok && monthOf(word(3)) == 0 {
			return p, 2
		}
		if p, ok := unit(word(2), amount(word(1))); ok && amount(word(1)) > 0 {
			return period{first: p.first, last: today}, 3
		}
	}
	if word(2) == "ago" && amount(word(0)) > 0 {
		if p, ok := unit(word(1), amount(word(0))); ok {
			return p, 3
		}
	}
	for back := entry.Date(1); back <= 7 && previous == "last"; back++ {
		if d := today - back; strings.EqualFold(d.Time().Weekday().String(), word(0)) {
			return period{first: d, last: d}, 1
		}
	}
	return period{}, 0
}

func monthSpan(y int, m time.Month) (first, last entry.Date) {
	start := time.Date(y, m, 1, 0, 0, 0, 0, time.UTC)
	return entry.DateOf(start), entry.DateOf(start.AddDate(0, 1, -1))
}

func monthOf(word string) time.Month {
	for m := time.January; m <= time.December && len(word) >= 3; m++ {
		if name := m.String(); strings.EqualFold(word, name) || strings.EqualFold(word, name[:3]) {
			return m
		}
	}
	return 0
}

func number(word string, least, most int) int {
	if word == "" || word[0] > '9' {
		return 0
	}
	if n, _ := strconv.Atoi(word); least <= n && n <= most {
		return n
	}
	return 0
}

func year(word string) int       { return number(word, 1990, 2099) }
func dayOfMonth(word string) int { return number(strings.TrimRight(word, "stndrh"), 1, 31) }

func amount(word string) int {
	for i, name := range [...]string{"one", "two", "three", "four", "five", "six"} {
		if word == name {
			return i + 1
		}
	}
	if word == "a" {
		return 1
	}
	return number(word, 1, 999)
}
