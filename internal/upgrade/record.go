package upgrade

import (
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/pkg/memory/entry"
)

// A record is one line of the first journal: a time, a kind and fields, between
// tabs, and then an end mark that a torn line lacks. Its fields have no names.
type record struct {
	time   time.Time
	kind   string
	fields []string
}

func (r record) field(i int) string {
	if i < len(r.fields) {
		return r.fields[i]
	}
	return ""
}

// from returns the fields from one on.
func (r record) from(i int) []string { return r.fields[min(i, len(r.fields)):] }

func number(field string) int {
	n, _ := strconv.Atoi(field)
	return n
}

func id(field string) entry.ID {
	parsed, _ := entry.ParseID(field)
	return parsed
}

func ids(fields []string) (all []entry.ID) {
	for _, field := range fields {
		all = append(all, id(field))
	}
	return all
}

func kind(field string) entry.Kind {
	parsed, _ := entry.ParseKind(field)
	return parsed
}

const maxLog = 256 << 20

// read returns the records of a log. One that cannot be read has none.
func read(path string) (records []record) {
	text, _ := disk.Read(path, maxLog)
	unescape := strings.NewReplacer(`\\`, `\`, `\t`, "\t", `\n`, "\n")
	for line := range strings.SplitSeq(text, "\n") {
		line, whole := strings.CutSuffix(line, "\t"+`\.`)
		parts := strings.Split(line, "\t")
		millis, err := strconv.ParseInt(parts[0], 10, 64)
		if !whole || err != nil || len(parts) < 2 {
			continue
		}
		r := record{time: time.UnixMilli(millis), kind: parts[1]}
		for _, field := range parts[2:] {
			r.fields = append(r.fields, unescape.Replace(field))
		}
		records = append(records, r)
	}
	return records
}

// last returns the newest record of a log, or one with no kind.
func last(path string) record {
	if records := read(path); len(records) > 0 {
		return records[len(records)-1]
	}
	return record{}
}

// files returns the paths of the files under a folder, or the path of one file.
func files(parts ...string) (paths []string) {
	_ = filepath.WalkDir(filepath.Join(parts...), func(path string, item fs.DirEntry, err error) error {
		if err == nil && item.Type().IsRegular() && !strings.HasSuffix(path, ".tmp") {
			paths = append(paths, path)
		}
		return nil // what cannot be listed holds nothing to take
	})
	return paths
}
