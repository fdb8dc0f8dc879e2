package wire

import (
	"os"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
)

// Tail returns the last bytes of a transcript, or nothing if it cannot be read.
func Tail(path string, most int64) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() { // opening a pipe would wait for ever
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	data := make([]byte, min(info.Size(), most))
	n, _ := file.ReadAt(data, info.Size()-int64(len(data)))
	return disk.String(data[:n])
}

// LastRecord returns the last line of a tail that holds mark, if it is whole.
// A mark with a double quote is never found in a text that the record quotes.
func LastRecord(tail, mark string) gjson.Result {
	at := strings.LastIndex(tail, mark)
	if at < 0 {
		return gjson.Result{}
	}
	line, _, whole := strings.Cut(tail[strings.LastIndexByte(tail[:at], '\n')+1:], "\n")
	if !whole || tooDeep(line) || !gjson.Valid(line) {
		return gjson.Result{}
	}
	return gjson.Parse(line)
}

// TimeOf returns the time of a message or a transcript's record.
func TimeOf(timestamp gjson.Result) time.Time {
	at, _ := time.Parse(time.RFC3339Nano, timestamp.Str) // what has none is as old as can be
	return at
}
