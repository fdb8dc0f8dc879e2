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
		line, err := lines.next()
		switch {
		case line == "":
		case !isObject(line):
			skipped++
		case !visit(line):
			return skipped, nil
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

// next returns a line without the space around it. One that is too long is cut.
func (r *lineReader) next() (string, error) {
	line, err := r.in.ReadSlice('\n')
	if errors.Is(err, bufio.ErrBufferFull) {
		r.buffer = append(r.buffer[:0], line...)
		for errors.Is(err, bufio.ErrBufferFull) {
			line, err = r.in.ReadSlice('\n')
			r.buffer = append(r.buffer, line[:min(len(line), maxLine-len(r.buffer))]...)
		}
		line = r.buffer
	}
	return string(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))), err
}

func isObject(line string) bool {
	// Validation recurses, and this many brackets keep it within the stack.
	const mostBrackets = 200_000
	if len(line) > mostBrackets && strings.Count(line, "[")+strings.Count(line, "{") > mostBrackets {
		return false
	}
	return line[0] == '{' && gjson.Valid(line)
}
