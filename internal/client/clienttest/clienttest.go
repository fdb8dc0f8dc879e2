// Package clienttest puts events and transcripts into short lines, for the adapters' tests.
package clienttest

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/client/wire"
	"heed/internal/past"
	"heed/pkg/event"
)

// A Reader is the part of a client that reads messages.
type Reader interface {
	Sent(*wire.Message) bool
	Read(*wire.Message) wire.Meaning
}

// Read returns the meaning of a message, which is JSON or the name of a file in testdata.
func Read(t *testing.T, c Reader, message string) wire.Meaning {
	t.Helper()
	if !strings.HasPrefix(message, "{") {
		data, err := os.ReadFile(filepath.Join("testdata", message+".json"))
		if err != nil {
			t.Fatal(err)
		}
		message = string(data)
	}
	m, err := wire.Parse(message)
	if err != nil || !c.Sent(m) {
		t.Fatalf("not taken for the client's (%v): %s", err, message)
	}
	if err := m.Check(); err != nil {
		t.Fatal(err)
	}
	return c.Read(m)
}

// Expect checks the line for each message. Adapters get an empty home and cache.
func Expect(t *testing.T, c Reader, lines map[string]string) {
	t.Helper()
	Isolate(t)
	for message, want := range lines {
		if got := Line(Read(t, c, message).Event); got != want {
			t.Errorf("%s:\n got %s\nwant %s", message, got, want)
		}
	}
}

// Isolate gives a test an empty home, which it returns.
func Isolate(t *testing.T) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	for _, name := range strings.Fields("XDG_CACHE_HOME XDG_CONFIG_HOME CODEX_HOME COPILOT_HOME GEMINI_CLI_HOME") {
		t.Setenv(name, "")
	}
	return home
}

// Write writes a file, with its folders, and returns its path.
func Write(t *testing.T, dir, name, text string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// Line returns what matters of an event.
func Line(e *event.Event) string {
	kinds := [...]string{"other", "start", "prompt", "subagent", "before", "after", "batch", "stop", "end"}
	if e.Kind == event.Other {
		return kinds[e.Kind]
	}
	c := &e.Call
	words := []string{kinds[e.Kind], string(e.Source), c.Tool, c.Command, c.Path, c.Pattern, c.URL, c.Name, e.Final()}
	if e.Kind == event.Prompt {
		words = append(words, [...]string{"person:", "agent:", "client:"}[e.Author], e.Prompt)
	}
	for _, f := range c.Files {
		words = append(words, fileLine(f))
	}
	words = append(words, [...]string{"", "(succeeded)", "(failed)", "(unfinished)"}[c.Result.Status])
	if e.Subagent != "" {
		words = append(words, "in a subagent")
	}
	return strings.Join(strings.Fields(strings.Join(append(words, e.Refusals...), " ")), " ")
}

func fileLine(f event.FileChange) string {
	line := filepath.Base(f.Path)
	switch {
	case f.Deleted:
		return line + "=gone"
	case f.Whole:
		return fmt.Sprintf("%s=%q", line, f.Text)
	}
	for _, edit := range f.Edits {
		line += fmt.Sprintf(":%q>%q", edit.Old, edit.New)
	}
	return line
}

// ExpectSteps checks the lines of all that a client recorded for the project in dir.
func ExpectSteps(t *testing.T, c past.Recorder, home, dir string, want ...string) {
	t.Helper()
	transcripts, err := c.Transcripts(past.Project{Home: home, Roots: []string{dir}})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, transcript := range transcripts {
		skipped, err := transcript.Read(func(s *past.Step) bool {
			line := Line(&s.Event)
			if s.Interrupts {
				line += " (interrupts)"
			}
			got = append(got, line)
			return true
		})
		if err != nil || skipped > 0 {
			got = append(got, fmt.Sprint("skipped ", skipped, " ", err))
		}
	}
	if got, want := strings.Join(got, "\n"), strings.Join(want, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
