package cli

import (
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// typed returns the text that the arguments give, or stdin for "-".
func typed(args []string) (string, error) {
	if len(args) != 1 || args[0] != "-" {
		return strings.Join(args, " "), nil
	}
	// One byte more than the longest text can have is enough to refuse it.
	const limit = utf8.UTFMax*memory.MaxText + 1
	raw, err := io.ReadAll(io.LimitReader(os.Stdin, limit))
	if err != nil {
		return "", problem.In("stdin", "give the text as an argument", err)
	}
	if len(raw) == limit {
		return "", problem.New("split it, or put it in a topic file",
			"the text on stdin is over the limit of %d characters", memory.MaxText)
	}
	return (&memory.File{Path: "stdin"}).Decode(string(raw))
}

// entryText is [typed] for a text that will be stored.
func entryText(args []string) (string, error) {
	text, err := typed(args)
	if err != nil {
		return "", err
	}
	return memory.EntryText(text)
}

const (
	past   = -1
	future = 1
)

// moment reads a flag that is a date, or a span such as 7d from now towards
// the past or the future.
func moment(flag, value string, now time.Time, towards int) (time.Time, error) {
	value = strings.TrimSpace(value)
	date := reader.ParseDate(value)
	if i := slices.Index([]string{"yesterday", "today", "tomorrow"}, strings.ToLower(value)); i >= 0 {
		date = entry.DateOf(now) + entry.Date(i-1)
	}
	if date != 0 {
		year, month, day := date.Time().Date()
		return time.Date(year, month, day, 0, 0, 0, 0, now.Location()), nil
	}
	unit := strings.TrimLeft(value, "0123456789")
	if n, err := strconv.Atoi(strings.TrimSuffix(value, unit)); err == nil && n < 100_000 {
		n *= towards
		switch strings.TrimSuffix(strings.ToLower(strings.TrimSpace(unit)), "s") {
		case "h", "hour":
			return now.Add(time.Duration(n) * time.Hour), nil
		case "d", "day":
			return now.AddDate(0, 0, n), nil
		case "w", "week":
			return now.AddDate(0, 0, 7*n), nil
		case "month":
			return now.AddDate(0, n, 0), nil
		}
	}
	return now, problem.New("give a date such as 2027-03-14, or a span such as 12h, 7d or 2w",
		"--%s %q is not a date whose day and month are clear", flag, value)
}
