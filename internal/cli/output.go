package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"golang.org/x/term"

	"heed/internal/problem"
	"heed/pkg/memory"
)

// Results go to stdout; errors, warnings, hints and progress go to stderr.
// Every string argument is made safe and kept on its line, so stored text can
// neither steer the terminal nor pass for heed's own words.
type output struct {
	stdout  *bufio.Writer
	program string
	// terminal is set if a person reads stdout.
	terminal, colour bool
	meter            meter
}

// ready is text that has been made safe, and may have colours and newlines.
type ready string

func newOutput(program string) *output {
	terminal := term.IsTerminal(int(os.Stdout.Fd()))
	return &output{
		stdout: bufio.NewWriter(os.Stdout), program: program, terminal: terminal,
		colour: terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	}
}

func oneLine(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(memory.Safe(text), "\n", " "), "\t", " ")
}

// block returns text that is safe to print, and keeps its lines.
func block(text string) ready { return ready(strings.TrimRight(memory.Safe(text), "\n")) }

func sprintf(format string, args ...any) string {
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			args[i] = oneLine(text)
		}
	}
	return fmt.Sprintf(format, args...)
}

func (o *output) line(format string, args ...any) {
	o.meter.end()
	_, _ = o.stdout.WriteString(sprintf(format, args...) + "\n") // flush reports a failure
}

func (o *output) flush() error {
	o.meter.end()
	return o.stdout.Flush()
}

func (o *output) json(value any) error {
	o.meter.end()
	encoder := json.NewEncoder(o.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// table aligns rows under a heading, which is the first.
func (o *output) table(rows [][]string) {
	var text strings.Builder
	w := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = oneLine(row[i])
		}
		_, _ = fmt.Fprintln(w, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	_ = w.Flush()
	heading, rest, _ := strings.Cut(text.String(), "\n")
	o.line("%s\n%s", o.paint(faint, heading), ready(strings.TrimSuffix(rest, "\n")))
}

type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
	match  style = "1;33"
)

func (o *output) paint(s style, text string) ready {
	text = oneLine(text)
	if o.colour {
		return ready("\x1b[" + string(s) + "m" + text + "\x1b[0m")
	}
	return ready(text)
}

// aside writes a line that is not part of the result.
func (o *output) aside(format string, args ...any) {
	_ = o.flush() // keeps the two streams in order
	fmt.Fprintln(os.Stderr, sprintf(format, args...))
}

func (o *output) report(level string, err error) {
	o.aside("%s: %s%s", o.program, level, err.Error())
	if hint := problem.Hint(err); hint != "" {
		o.aside("hint: %s", hint)
	}
}

func (o *output) error(err error) { o.report("", err) }
func (o *output) warn(err error)  { o.report("warning: ", err) }
