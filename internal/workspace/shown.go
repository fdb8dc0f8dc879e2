package workspace

import (
	"slices"
	"strconv"

	"heed/internal/journal"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

const shownFields = 5

// ShownFields returns entries as the fields of a record.
func ShownFields(shown []inject.Shown) []string {
	fields := make([]string, 0, shownFields*len(shown))
	for _, s := range shown {
		fields = append(fields, s.ID.String(), strconv.Itoa(s.Number), s.Kind.String(), strconv.FormatBool(s.Whole), s.Title)
	}
	return fields
}

// ParseShown is the inverse of [ShownFields].
func ParseShown(fields []string) []inject.Shown {
	shown := make([]inject.Shown, 0, len(fields)/shownFields)
	for row := range slices.Chunk(fields[:len(fields)/shownFields*shownFields], shownFields) {
		s := inject.Shown{Whole: row[3] == "true", Title: row[4]}
		s.ID, _ = entry.ParseID(row[0])
		s.Number, _ = strconv.Atoi(row[1])
		s.Kind, _ = entry.ParseKind(row[2])
		shown = append(shown, s)
	}
	return shown
}

// Show records that entries are in the workspace's context, and how they came there.
func (w *Workspace) Show(how string, shown ...inject.Shown) journal.Record {
	return journal.NewRecord(journal.Shown, append([]string{w.Context, how}, ShownFields(shown)...)...)
}

// ShownIn returns the entries of a Shown record.
func ShownIn(r journal.Record) []inject.Shown {
	if fields := r.Fields(); r.Kind == journal.Shown && len(fields) > 2 {
		return ParseShown(fields[2:])
	}
	return nil
}
