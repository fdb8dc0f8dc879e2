// Package tsv reads and writes the first version of the journal's format.
package tsv

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/journal"
)

// end closes a record. No field can hold it, since a backslash there is doubled.
const end = `\.`

// maxLog is far above what a session or a month of a fleet writes.
const maxLog = 256 << 20

// A Record is one line of a log: a time, a kind and fields, between tabs, then
// an end mark that a torn line lacks. Readers skip the kinds they do not know.
type Record struct {
	Time time.Time
	Kind string
	// encoded is split only on demand, since most records are passed over.
	encoded string
}

// NewRecord returns a record made now.
func NewRecord(kind string, fields ...string) Record {
	var b strings.Builder
	for _, field := range fields {
		for {
			i := strings.IndexAny(field, "\\\t\n")
			if i < 0 {
				break
			}
			b.WriteString(field[:i])
			b.WriteString([]string{`\\`, `\t`, `\n`}[strings.IndexByte("\\\t\n", field[i])])
			field = field[i+1:]
		}
		b.WriteString(field)
		b.WriteByte('\t')
	}
	return Record{time.Now(), kind, b.String()}
}

// Fields returns the record's fields.
func (r Record) Fields() []string {
	fields := strings.Split(r.encoded, "\t")
	for i, field := range fields {
		fields[i] = unescape(field)
	}
	return fields[:len(fields)-1]
}

// Field returns one field, or nothing if the record has no such.
func (r Record) Field(i int) string {
	field, rest := "", r.encoded
	for ; i >= 0; i-- {
		field, rest, _ = strings.Cut(rest, "\t")
	}
	return unescape(field)
}

// Int returns a field that is a number.
func (r Record) Int(i int) int {
	n, _ := strconv.Atoi(r.Field(i))
	return n
}

func unescape(field string) string {
	if !strings.Contains(field, `\`) {
		return field
	}
	parts := strings.Split(field, `\\`)
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(strings.ReplaceAll(part, `\n`, "\n"), `\t`, "\t")
	}
	return strings.Join(parts, `\`)
}

// Encode returns records as a log holds them.
func Encode(records ...Record) string {
	var b strings.Builder
	for _, r := range records {
		for _, part := range [...]string{"\n", strconv.FormatInt(r.Time.UnixMilli(), 10), "\t", r.Kind, "\t", r.encoded, end} {
			b.WriteString(part)
		}
	}
	return b.String()
}

// Decode is the inverse of [Encode].
func Decode(text string) []Record {
	records := make([]Record, 0, strings.Count(text, "\n"))
	for line := range strings.SplitSeq(text, "\n") {
		whole := strings.HasSuffix(line, "\t"+end)
		stamp, line, _ := strings.Cut(line, "\t")
		kind, fields, _ := strings.Cut(strings.TrimSuffix(line, end), "\t")
		if millis, err := strconv.ParseInt(stamp, 10, 64); whole && err == nil {
			records = append(records, Record{time.UnixMilli(millis), kind, fields})
		}
	}
	return records
}

// A Log is a file that any number of processes append records to.
type Log struct {
	path     string
	readOnly bool
}

// At returns a log of a journal.
func At(j journal.Journal, parts ...string) Log { return Log{path: j.Path(parts...)} }

// ErrNowhere is the cause given when there is no folder for the journal.
var ErrNowhere = errors.New("neither HOME nor XDG_STATE_HOME is set")

// Append adds records, all or none.
func (l Log) Append(records ...Record) error {
	switch {
	case l.readOnly || len(records) == 0:
		return nil
	case l.path == "":
		return ErrNowhere
	}
	return disk.Append(l.path, Encode(records...))
}

// Add appends one record.
func (l Log) Add(kind string, fields ...string) error { return l.Append(NewRecord(kind, fields...)) }

// Set makes records the whole log.
func (l Log) Set(records ...Record) error {
	if l.readOnly || l.path == "" {
		return l.Append(records...)
	}
	return disk.Replace(l.path, Encode(records...), false)
}

// Read returns the records, oldest first. A log that cannot be read has none.
func (l Log) Read() []Record {
	text, _ := disk.Read(l.path, maxLog)
	return Decode(text)
}

// Last returns the newest record, or one with no kind.
func (l Log) Last() Record {
	if records := l.Read(); len(records) > 0 {
		return records[len(records)-1]
	}
	return Record{}
}

// Remove deletes the log.
func (l Log) Remove() {
	if !l.readOnly {
		_ = os.Remove(l.path)
	}
}

// Path returns the log's file, or nothing if there is no journal.
func (l Log) Path() string { return l.path }

// Stamp changes whenever the log does.
func (l Log) Stamp() disk.Stamp { return disk.StampAt(l.path) }
