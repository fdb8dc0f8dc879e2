package journal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"heed/internal/codec"
	"heed/internal/disk"
)

//go:generate go tool easyjson -no_std_marshalers -pkg -output_filename json_generated.go .

// maxLog is far above what a session or a month of a fleet writes.
const maxLog = 256 << 20

// ErrNowhere is the cause given when there is no folder for the journal.
var ErrNowhere = errors.New("neither HOME nor XDG_STATE_HOME is set")

// A Log is a file of JSON records, one a line, that any number of processes append to.
type Log[R any] struct {
	// Path is empty if there is no journal.
	Path string
	// Spill is the journal's, and name leads from there to the log.
	Spill, name string
}

// encode starts each record on a new line, so that a torn one costs only itself.
func encode[R any](records []R) (string, error) {
	var text strings.Builder
	for _, r := range records {
		line, err := codec.Encode(r)
		if err != nil {
			return "", err
		}
		text.WriteByte('\n')
		text.WriteString(line)
	}
	return text.String(), nil
}

// Decode returns the records in part of a log, and passes over torn lines.
func Decode[R any](text string) (records []R) {
	for line := range strings.SplitSeq(text, "\n") {
		var r R
		if line != "" && codec.Decode(line, &r) == nil {
			records = append(records, r)
		}
	}
	return records
}

func (l Log[R]) write(records []R, put func(path, text string) error) error {
	if l.Path == "" {
		return ErrNowhere
	}
	text, err := encode(records)
	if err != nil {
		return err
	}
	err = put(l.Path, text)
	if l.Spill != "" && (errors.Is(err, fs.ErrPermission) || errors.Is(err, syscall.EROFS)) {
		ignored := disk.Replace(filepath.Join(l.Spill, ".gitignore"), "*\n", true)
		return errors.Join(ignored, disk.Append(filepath.Join(l.Spill, l.name), text))
	}
	return err
}

// Append adds records, all or none.
func (l Log[R]) Append(records ...R) error { return l.write(records, disk.Append) }

// Set makes records the whole log.
func (l Log[R]) Set(records ...R) error {
	return l.write(records, func(path, text string) error { return disk.Replace(path, text, false) })
}

// Read returns the records, oldest first. A log that cannot be read has none.
func (l Log[R]) Read() []R {
	text, _ := disk.Read(l.Path, maxLog)
	return Decode[R](text)
}

// Last returns the newest record, if there is one.
func (l Log[R]) Last() (last R, found bool) {
	if records := l.Read(); len(records) > 0 {
		return records[len(records)-1], true
	}
	return last, false
}

// Remove deletes the log.
func (l Log[R]) Remove() { _ = os.Remove(l.Path) }

// Stamp changes whenever the log does.
func (l Log[R]) Stamp() disk.Stamp { return disk.StampAt(l.Path) }

// Written returns when the log last changed, which for a missing one is long ago.
func (l Log[R]) Written() time.Time { return time.Unix(0, l.Stamp().Modified) }
