package store

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/internal/secret"
	"heed/pkg/memory"
)

// SaveVersion keeps the core file's text as the session now knows it. own says
// that the session's agent made it so.
func (s *Store) SaveVersion(f *memory.File, text string, own bool) {
	key := disk.Key(text)
	if path := s.Journal.Version(key); path != "" && !s.DryRun {
		_ = disk.Replace(path, secret.Mask(text), true) // the session's log has the change too
	}
	_ = s.Log.Add(journal.Core, "", f.Path, key, strconv.FormatBool(own), strconv.Itoa(sessionCount(text)))
}

// Rewritten reports whether the core file changed in this session. A change
// that no Write or Edit explains is recorded now, so that it can be undone.
func (s *Store) Rewritten(f *memory.File, text string) bool {
	if last := s.Log.Latest(journal.Core); last.Field(1) == f.Path && last.Field(2) != disk.Key(text) {
		before, err := disk.Read(s.Journal.Version(last.Field(2)), memory.MaxFileSize)
		if err == nil && s.Stamped(before, 0) != s.Stamped(secret.Mask(text), 0) { // or else another session counted itself
			s.Record(f, false, before, text)
			s.SaveVersion(f, text, true)
		}
	}
	for r := range s.Log.Since("", journal.Core) {
		if r.Field(1) == f.Path && r.Field(3) == "true" {
			return true
		}
	}
	return false
}

// Stamp brings "Last updated" and the session count up to date, where the core
// file has such lines. The count rises once a session, whoever raises it.
func (s *Store) Stamp(f *memory.File, rewritten bool) error {
	atStart, counted := -1, false
	for r := range s.Log.Since("", journal.Core) {
		if atStart < 0 {
			atStart = r.Int(4)
		}
	}
	for range s.Log.Since("", journal.Counted) {
		counted = true
	}
	if counted && s.Log.Latest(journal.Core).Field(3) != "true" {
		return nil
	}
	var stamped string
	err := s.Change(f, "", func(text string) (string, error) {
		count := sessionCount(text)
		if rewritten && atStart >= 0 {
			count = max(count, atStart+1)
		} else if !counted {
			count++
		}
		stamped = s.Stamped(text, count)
		if limit := s.Config.CoreLimit; limit > 0 && utf8.RuneCountInString(stamped) > max(limit, utf8.RuneCountInString(text)) {
			stamped = text
		}
		return stamped, nil
	})
	if err == nil {
		s.SaveVersion(f, stamped, false)
		_ = s.Log.Add(journal.Counted, "")
	}
	return err
}

const (
	// A label opens a line or follows a bar, and may be in bold.
	labelStart   = `(?im)(?:^[-*>#_ \t]*|[|·,;(] *[*_]*)`
	labelEnd     = `[*_]*:[*_]*[ \t]*`
	countPattern = labelStart + `(?:(?:total )?(?:sessions?|runs)(?: count| so far| completed)?|run count)` + labelEnd + `#?(\d{1,9})[*_)]*[ \t]*(?:[|·,;(]|\r?$)`
	datePattern  = labelStart + `(?:last )?(?:updated?|modified)` + labelEnd +
		`(never|\d{4}[-/.]\d\d[-/.]\d\d(?:[T ]\d\d:\d\d(?::\d\d)?)?|[a-z]{3,9} \d\d?, \d{4}|\d\d? [a-z]{3,9} \d{4})(Z| ?\(?(?:UTC|GMT)[+-]?\d*)?`
)

func sessionCount(text string) int {
	if match := regexp.MustCompile(countPattern).FindStringSubmatch(text); match != nil {
		n, _ := strconv.Atoi(match[1])
		return n
	}
	return 0
}

// Stamped returns text with its count set, and its date now, in its own spelling.
func (s *Store) Stamped(text string, count int) string {
	if at := regexp.MustCompile(countPattern).FindStringSubmatchIndex(text); at != nil {
		text = text[:at[2]] + strconv.Itoa(count) + text[at[3]:]
	}
	at := regexp.MustCompile(datePattern).FindStringSubmatchIndex(text)
	if at == nil {
		return text
	}
	now, old, layout := s.Now, text[at[2]:at[3]], time.DateOnly
	if at[4] >= 0 {
		hours, _ := strconv.Atoi(strings.TrimLeft(text[at[4]:at[5]], "Z (UTCGM"))
		now = now.In(time.FixedZone("", hours*60*60))
	}
	for _, day := range []string{time.DateOnly, "2006/01/02", "2006.01.02", "January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006"} {
		for _, clock := range []string{"", " 15:04", " 15:04:05", "T15:04", "T15:04:05"} {
			if _, err := time.Parse(day+clock, old); err == nil {
				layout = day + clock
			}
		}
	}
	return text[:at[2]] + now.Format(layout) + text[at[3]:]
}
