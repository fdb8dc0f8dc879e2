package store

import (
	"strings"
	"unicode/utf8"

	"heed/internal/disk"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// An openEnd is what heed knows of a file that it left ending in its own lines.
// While that holds, an entry is appended without reading the file, so that
// writing costs the same at any size.
//
//easyjson:json
type openEnd struct {
	Stamp disk.Stamp
	Kind  entry.Kind
	// Date is the earliest that can be appended, and Line where it would stand.
	Date entry.Date
	Line int
}

const openEnds = "end"

// appendTo adds at the end of a file without parsing it. It reports false if
// the reader must decide where the entry goes.
func (s *Store) appendTo(w *memory.Writer, e *entry.Entry) (done bool, err error) {
	var end openEnd
	if !s.Project.Cache.Load(openEnds, w.Abs(), &end) || end.Stamp != disk.StampAt(w.Abs()) ||
		end.Kind != e.Kind || end.Date > e.Date || e.Kind == entry.Core || s.waitsForGit(w.File) {
		return false, nil
	}
	repeat := ": " + entry.Escape(e.Text)
	if e.Comment.Has(entry.Call) {
		repeat = entry.Call + ":" + e.Comment.Get(entry.Call)
	}
	last := lastLines(w, end.Stamp.Size)
	if last == "" || strings.Contains(last, repeat) {
		return false, nil
	}
	lines := endedLike(last, e.Markdown())
	kept := s.copyOf(w.File)
	if err := w.Append(lines); err != nil {
		return true, err
	}
	if kept.Stamp == end.Stamp {
		s.copyAppend(w, kept, lines)
	}
	e.Line = end.Line
	s.Project.Cache.Save(openEnds, w.Abs(), openEnd{w.Stamp, e.Kind, e.Date, end.Line + strings.Count(lines, "\n")})
	s.wrote(write{file: w.File, after: lines, appendedAt: e.Line})
	return true, nil
}

// lastLines returns the last whole lines of a file, or nothing unless they are UTF-8.
func lastLines(w *memory.Writer, size int64) string {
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
	last := disk.String(data)
	if size > recent {
		_, last, _ = strings.Cut(last, "\n")
	}
	if !utf8.ValidString(last) || strings.Contains(last, "\x00") || !strings.HasSuffix(last, "\n") {
		return ""
	}
	return last
}
