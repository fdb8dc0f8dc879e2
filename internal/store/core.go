package store

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"heed/internal/disk"
	"heed/internal/secret"
	"heed/internal/session"
	"heed/pkg/memory"
)

// saveVersion keeps the core file's text as the session now knows it. own says
// that the session's agent made it so.
func (s *Store) saveVersion(f *memory.File, text string, own bool) {
	key := disk.Key(text)
	if path := s.Project.Journal.Version(key); path != "" {
		_ = disk.Replace(path, secret.Mask(text), true) // the session's log has the change too
	}
	s.note(session.Record{Core: &session.CoreVersion{Path: f.Path, Key: key, Own: own, Sessions: sessionCount(text)}})
}

// noteCore keeps the core file as the session finds it. After the start, a
// change that no tool call explains is recorded, so that it can be undone.
func (s *Store) noteCore(atStart bool) {
	f := s.View.Core()
	if f == nil {
		return
	}
	text, err := f.Text()
	if err != nil {
		return
	}
	if atStart {
		s.saveVersion(f, text, false)
		return
	}
	if last := s.Project.Log.State().Core.Last; last.Path == f.Path && last.Key != disk.Key(text) {
		before, err := disk.Read(s.Project.Journal.Version(last.Key), memory.MaxFileSize)
		if err == nil && s.Stamped(before, 0) != s.Stamped(secret.Mask(text), 0) { // or else another session counted itself
			s.wrote(write{file: f, before: before, after: text})
			s.saveVersion(f, text, true)
		}
	}
}

// stampCore brings "Last updated" and the session count up to date, where the
// core file has such lines. The count rises once a session, whoever raises it.
func (s *Store) stampCore() error {
	f, core, limit := s.View.Core(), s.Project.Log.State().Core, s.Project.Config.CoreLimit
	if core.Counted && !core.Last.Own {
		return nil
	}
	var stamped string
	err := s.Change(f, "", func(text string) (string, error) {
		count := sessionCount(text)
		if core.Rewritten {
			count = max(count, core.First.Sessions+1)
		} else if !core.Counted {
			count++
		}
		stamped = s.Stamped(text, count)
		if limit > 0 && utf8.RuneCountInString(stamped) > max(limit, utf8.RuneCountInString(text)) {
			stamped = text
		}
		return stamped, nil
	})
	if err == nil {
		s.saveVersion(f, stamped, false)
		s.note(session.Record{Counted: true})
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
	now, old, layout := s.Project.Now, text[at[2]:at[3]], time.DateOnly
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
