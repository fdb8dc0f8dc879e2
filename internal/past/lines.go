package past

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// maxLine bounds the memory that a reader takes. The longest line seen in real
// transcripts had 2.1 MB.
const maxLine = 16 << 20

// Lines gives each JSON object of a file that has one on each line to visit,
// until it returns false. It counts the lines that are anything else, or too long.
func Lines(path string, visit func(line string) bool) (skipped int, err error) {
	return SomeLines(path, func([]byte) bool { return true }, visit)
}

// SomeLines is [Lines] for the lines that wanted accepts. The others cost little
// more than reading their bytes, and are not counted.
func SomeLines(path string, wanted func([]byte) bool, visit func(line string) bool) (skipped int, err error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return 0, err // opening a pipe would wait for ever
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	lines := lineReader{in: bufio.NewReaderSize(file, 64<<10)}
	for {
		raw, err := lines.next()
		if len(raw) > 0 && wanted(raw) {
			if line := string(raw); !isObject(line) {
				skipped++
			} else if !visit(line) {
				return skipped, nil
			}
		}
		if errors.Is(err, io.EOF) {
			return skipped, nil
		}
		if err != nil {
			return skipped, err
		}
	}
}

type lineReader struct {
	in     *bufio.Reader
	buffer []byte
}

// next returns a line without the space around it, valid until the next call.
// One that is too long is cut.
func (r *lineReader) next() ([]byte, error) {
	line, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		r.buffer = append(r.buffer[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) {
			line, err = r.in.ReadSlice('\n')
			r.buffer = append(r.buffer, line[:min(len(line), maxLine-len(r.buffer))]...)
		}
		line = r.buffer
	}
	return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff"))), err
}

func isObject(line string) bool {
	// Validation recurses, and this many brackets keep it within the stack.
	const mostBrackets = 200_000
	if len(line) > mostBrackets && strings.Count(line, "[")+strings.Count(line, "{") > mostBrackets {
		return false
	}
	return line[0] == '{' && gjson.Valid(line)
}
