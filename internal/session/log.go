package session

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"heed/internal/codec"
	"heed/internal/disk"
	"heed/internal/journal"
)

//go:generate go tool easyjson -no_std_marshalers -pkg -output_filename json_generated.go .

// A Log holds the records of one session. With no id it keeps nothing.
type Log struct {
	ID string
	journal.Log[Record]

	state *State
	// folded is the state as the log's own bytes give it, for the checkpoint.
	folded string
}

// A checkpoint is the state after the first so many bytes of a log, which spares
// reading them again. It can be deleted at any time.
//
//easyjson:json
type checkpoint struct {
	Bytes int64
	State *State
}

// So many records, or bytes, take about as long to decode as a checkpoint takes to write.
const (
	mostRecords = 24
	mostBytes   = 32 << 10
)

// Open returns the log of a session. An id that is not plain is hashed.
func Open(j journal.Journal, id string) *Log {
	if id == "" {
		return &Log{}
	}
	name := id
	if len(id) > 64 || strings.Trim(id, "-_0123456789abcdefghijklmnopqrstuvwxyz") != "" {
		name = disk.Key(id)
	}
	return &Log{ID: id, Log: journal.At[Record](j, "sessions", name)}
}

// All returns every session that is kept, the last one to be active first.
func All(j journal.Journal) (logs []*Log) {
	active := map[*Log]time.Time{}
	for _, file := range journal.In[Record](j, "sessions") {
		l := &Log{ID: strings.TrimSuffix(filepath.Base(file.Path), filepath.Ext(file.Path)), Log: file}
		logs, active[l] = append(logs, l), file.Written()
	}
	slices.SortStableFunc(logs, func(a, b *Log) int { return active[b].Compare(active[a]) })
	return logs
}

// Add appends a record, made now, unless it is empty.
func (l *Log) Add(r Record) error {
	if l.ID == "" || reflect.DeepEqual(r, Record{Subagent: r.Subagent}) {
		return nil
	}
	r.Time = time.Now()
	err := l.Append(r)
	if err == nil && l.state != nil {
		l.state.Apply(&r)
	}
	return err
}

// State returns what the records come to. The log is read once.
func (l *Log) State() *State {
	if l.state != nil {
		return l.state
	}
	l.state = &State{}
	file, err := disk.Open(l.Path, os.O_RDONLY)
	if err != nil {
		return l.state
	}
	defer file.Close()
	from := checkpoint{State: l.state}
	if text, err := os.ReadFile(l.checkpointPath()); err != nil || codec.Decode(disk.String(text), &from) != nil {
		*l.state, from.Bytes = State{}, 0
	}
	size, _ := file.Seek(0, io.SeekEnd)
	rest := make([]byte, max(size-from.Bytes, 0))
	_, _ = file.ReadAt(rest, from.Bytes) // what cannot be read holds no record
	records := journal.Decode[Record](disk.String(rest))
	for _, r := range records {
		l.state.Apply(&r)
	}
	// A record that is still being written must not end up half before the checkpoint.
	long := len(records) > mostRecords || len(rest) > mostBytes
	if long && json.Valid(rest[strings.LastIndexByte(disk.String(rest), '\n')+1:]) {
		l.folded, _ = codec.Encode(checkpoint{size, l.state})
	}
	return l.state
}

// Checkpoint saves the state that was read, if that will spare later events time.
func (l *Log) Checkpoint() {
	if l.folded != "" {
		_ = disk.Replace(l.checkpointPath(), l.folded, true) // it only saves time
	}
}

func (l *Log) checkpointPath() string { return l.Path + ".state" }
