// Package header reads and sets the two fields that a core file may keep about
// itself: when it was last updated, and how many sessions it has seen.
//
// A field counts only in the header, which ends at the file's first section or
// first list item that is no field, and only where it opens a line or follows
// a bar. The same words further down, or inside a sentence, are somebody's note.
package header

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"heed/internal/plain"
)

const (
	labelStart = `(?im)(?:^(?:[-*>] +)?|[|·] *)[*_]*`
	labelEnd   = `[*_]*:[*_]*[ \t]*`
	valueEnd   = `[*_]*[ \t]*(?:[|·(]|\r?$)`

	countLabel = `(?:total )?sessions?(?: count| so far| completed)?|total runs|runs (?:so far|completed)|run count`
	dateLabel  = `(?:last[ _])?(?:updated?|modified)`
	dateValue  = `(never|\d{4}[-/.]\d\d[-/.]\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?|` +
		`[a-z]{3,9} \d\d?, \d{4}|\d\d? [a-z]{3,9} \d{4})`
	zone = `(Z| ?\(?(?:UTC|GMT)[+-]?\d*\)?)?`
)

// A field is where a value stands in a text. The zero value stands for none.
type field struct {
	start, end int
	zone       string
}

func (f field) value(text string) string { return text[f.start:f.end] }

func (f field) set(text, value string) string {
	if f.end == 0 {
		return text
	}
	return text[:f.start] + value + text[f.end:]
}

// fields finds the count and the date.
func fields(text string) (count, date field) {
	countPattern := regexp.MustCompile(labelStart + `(?:` + countLabel + `)` + labelEnd + `#?(\d{1,9})` + valueEnd)
	datePattern := regexp.MustCompile(labelStart + dateLabel + labelEnd + dateValue + zone + valueEnd)
	end, titled := 0, false
	for line := range strings.Lines(text) {
		first, _, _ := strings.Cut(strings.ReplaceAll(line, "·", "|"), "|")
		opensWithField := countPattern.MatchString(first) || datePattern.MatchString(first)
		if endsHeader(line, titled) && !opensWithField {
			break
		}
		titled = titled || strings.HasPrefix(line, "# ")
		end += len(line)
	}
	if at := countPattern.FindStringSubmatchIndex(text[:end]); at != nil {
		count = field{start: at[2], end: at[3]}
	}
	if at := datePattern.FindStringSubmatchIndex(text[:end]); at != nil {
		date = field{start: at[2], end: at[3], zone: text[max(at[4], 0):max(at[5], 0)]}
	}
	return count, date
}

// endsHeader reports whether a line opens a section, a list, a table or code.
func endsHeader(line string, titled bool) bool {
	for _, opening := range []string{"##", "- ", "* ", "+ ", "1. ", "|"} {
		if strings.HasPrefix(line, opening) {
			return true
		}
	}
	line = strings.TrimSpace(line)
	return titled && strings.HasPrefix(line, "# ") || strings.HasSuffix(line, ":") || plain.IsFence(line)
}

// Sessions returns the header's count of sessions, or zero.
func Sessions(text string) int {
	count, _ := fields(text)
	n, _ := strconv.Atoi(count.value(text))
	return n
}

// Set returns text with the header's fields brought up to date, each in its own
// spelling. A field that the header lacks is not added.
func Set(text string, sessions int, now time.Time) string {
	count, _ := fields(text)
	text = count.set(text, strconv.Itoa(sessions))
	_, date := fields(text)
	if date.zone != "" {
		hours, _ := strconv.Atoi(strings.Trim(strings.ToUpper(date.zone), "Z ()UTCGM"))
		now = now.In(time.FixedZone("", hours*60*60))
	}
	_, layout := parse(date.value(text))
	return date.set(text, now.Format(layout))
}

// parse returns the time that a value spells, if any, and the layout for the next.
func parse(value string) (time.Time, string) {
	days := []string{
		time.DateOnly, "2006/01/02", "2006.01.02", "January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006",
	}
	for _, day := range days {
		for _, clock := range []string{"", " 15:04", " 15:04:05", "T15:04", "T15:04:05"} {
			if t, err := time.Parse(day+clock, value); err == nil {
				return t, day + clock
			}
		}
	}
	return time.Time{}, time.DateOnly
}

// Agree gives three versions of a file the same header fields, so that a merge
// finds no conflict in them: the sessions of both sides, and the later date.
func Agree(base, ours, theirs string) (newBase, newOurs, newTheirs string) {
	sessions := Sessions(ours) + Sessions(theirs) - Sessions(base)
	_, ourDate := fields(ours)
	_, theirDate := fields(theirs)
	ourTime, _ := parse(ourDate.value(ours))
	theirTime, _ := parse(theirDate.value(theirs))
	latest := ourDate.value(ours)
	if theirTime.After(ourTime) || latest == "" {
		latest = theirDate.value(theirs)
	}
	set := func(text string) string {
		count, _ := fields(text)
		text = count.set(text, strconv.Itoa(max(sessions, Sessions(ours), Sessions(theirs))))
		_, date := fields(text)
		return date.set(text, latest)
	}
	return set(base), set(ours), set(theirs)
}
