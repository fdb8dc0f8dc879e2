package store

import (
	"slices"
	"strings"
	"unicode/utf8"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/patch"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// These append to a file that is known to end in heed's own lines, without
// reading it, so that writing costs the same at any size. Where that is not
// known they report false, and the reader decides.

// appendToLive appends to a log that is as heed left it.
func (s *Store) appendToLive(w *memory.Writer, e *entry.Entry) (done bool, err error) {
	state, stamp := s.liveState(w.File), disk.StampAt(w.Abs())
	if state.from == 0 || state.from > e.Date || state.stamp != stamp.String() {
		return false, nil
	}
	end := endOf(w, stamp.Size)
	repeat := ": " + entry.Escape(e.Text)
	if e.Comment.Has(entry.Call) {
		repeat = entry.Call + ":" + e.Comment.Get(entry.Call)
	}
	if end == "" || strings.Contains(end, repeat) {
		return false, nil
	}
	lines, err := s.appendEntry(w, e, end, stamp.Size)
	if err == nil {
		state.from = e.Date
		s.copyAppend(w, state, lines)
	}
	return true, err
}

// appendToIndexed appends to a file that is as the index knows it.
func (s *Store) appendToIndexed(w *memory.Writer, e *entry.Entry) (done bool, err error) {
	x := s.Indexed()
	if x == nil || e.Kind != entry.Correction && e.Kind != entry.Knowledge {
		return false, nil
	}
	stamp := disk.StampAt(w.Abs())
	i := slices.IndexFunc(x.Files, func(f index.File) bool { return f.Path == w.Path && f.Kind() == e.Kind && f.Stamp == stamp })
	if i < 0 {
		return false, nil
	}
	details, repeat := x.Details(&x.Files[i]), false
	x.Scan(&x.Files[i], func(f *index.EntryMeta) { repeat = repeat || f.ID == e.ID })
	end := endOf(w, stamp.Size)
	if repeat || !details.Tail.Open || details.Tail.Date > e.Date || len(details.Faults) > 0 || end == "" {
		return false, nil
	}
	e.Line = details.Tail.Line
	_, err = s.appendEntry(w, e, end, stamp.Size)
	return true, err
}

// endOf returns the last whole lines of a file, or nothing unless they are UTF-8.
func endOf(w *memory.Writer, size int64) string {
	const recent = 16 << 10
	file, err := w.Open()
	if err != nil {
		return ""
	}
	defer file.Close()
	data := make([]byte, min(size, recent))
	if _, err := file.ReadAt(data, size-int64(len(data))); err != nil {
		return ""
	}
	end := disk.String(data)
	if size > recent {
		_, end, _ = strings.Cut(end, "\n")
	}
	if !utf8.ValidString(end) || strings.Contains(end, "\x00") || !strings.HasSuffix(end, "\n") {
		return ""
	}
	return end
}

func (s *Store) appendEntry(w *memory.Writer, e *entry.Entry, end string, size int64) (lines string, err error) {
	lines = endedLike(end, e.Markdown())
	if err := w.Append(lines); err != nil {
		return "", err
	}
	if s.Session != "" {
		// The line's number is not known, and the size is past any.
		s.recordHunks(w.File, false, "", []patch.Hunk{{Line: int(size), Added: strings.Split(strings.TrimSuffix(lines, "\n"), "\n")}})
	}
	s.Changes++
	s.Refresh()
	return lines, nil
}
