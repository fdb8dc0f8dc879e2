package workspace

import (
	"errors"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"heed/internal/disk"
	"heed/internal/index"
	"heed/internal/journal"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// CachePath returns a file of the cache, or nothing if the user has no cache.
func (w *Workspace) CachePath(name, agent string) string {
	if w.cache == "" {
		return ""
	}
	return filepath.Join(w.cache, name+"-"+disk.Key(agent))
}

var errNoMemo = errors.New("no such memo")

// readMemo returns what writeMemo stored, unless it is damaged or another
// build stored it.
func readMemo(path string) ([]journal.Record, error) {
	text, err := disk.Read(path, memory.MaxTotalSize)
	sum, body, _ := strings.Cut(text, " ")
	if err != nil || sum != memoSum(body) {
		return nil, errNoMemo
	}
	return journal.Decode(body), nil
}

func writeMemo(path string, records ...journal.Record) {
	if body := journal.Encode(records...); path != "" {
		_ = disk.Replace(path, memoSum(body)+" "+body, true) // a cache only saves time
	}
}

func memoSum(body string) string {
	return strconv.FormatUint(xxhash.Sum64String(body)^index.Program(), 36)
}

func encodeBriefed(key string, b *Briefed) []journal.Record {
	numbers := []int{b.Tokens, int(b.Oldest)}
	for kind, s := range b.Sections {
		numbers = append(numbers, s.Entries, s.Tokens, b.LeftOut[kind])
	}
	for _, id := range b.Doubtful {
		numbers = append(numbers, int(id))
	}
	var counts []string
	for _, n := range numbers {
		counts = append(counts, strconv.Itoa(n))
	}
	return []journal.Record{
		journal.NewRecord("text", key, b.Text), journal.NewRecord("counts", counts...), journal.NewRecord("shown", ShownFields(b.Shown)...),
	}
}

func decodeBriefed(records []journal.Record) *Briefed {
	var numbers []int
	for _, field := range records[1].Fields() {
		n, _ := strconv.Atoi(field)
		numbers = append(numbers, n)
	}
	b := &Briefed{Injection: &inject.Injection{Text: records[0].Field(1), Tokens: numbers[0], Shown: ParseShown(records[2].Fields())}, Oldest: entry.Date(numbers[1])}
	for kind := range b.Sections {
		row := numbers[2+3*kind:]
		b.Sections[kind], b.LeftOut[kind] = inject.Section{Entries: row[0], Tokens: row[1]}, row[2]
	}
	for _, id := range numbers[2+3*entry.Kinds:] {
		b.Doubtful = append(b.Doubtful, entry.ID(id))
	}
	return b
}
