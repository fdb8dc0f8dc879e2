package wire

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
	"heed/internal/past"
	"heed/pkg/event"
)

// Steps turns the records of one session's transcripts into steps.
type Steps struct {
	// Place is what the next step has in common with the last.
	Place past.Step
	// Interrupted is set once the person has stopped the agent, until the next prompt.
	Interrupted bool
	// Working is set during a turn, and Done once no more steps are wanted.
	Working, Done bool

	visit  func(*past.Step) bool
	answer string
}

// NewSteps returns the steps of a session, for visit. There are none until Place has a Launch.
func NewSteps(session string, visit func(*past.Step) bool) *Steps {
	return &Steps{Place: past.Step{Event: event.Event{Session: session}}, visit: visit}
}

// A Reader returns the function that takes the records of one file.
type Reader func(*Steps) (take func(record gjson.Result))

// Transcript returns the transcript of a session that was launched in dir.
// Each of the files, the session's own first, has one record on a line.
func Transcript(id, dir string, files []string, newReader Reader) past.Transcript {
	read := func(visit func(*past.Step) bool) (skipped int, err error) {
		s := NewSteps(id, visit)
		s.Place.Launch, s.Place.Cwd = dir, dir
		for _, path := range files {
			take := newReader(s)
			n, failure := past.Lines(path, func(line string) bool {
				take(gjson.Parse(line))
				return !s.Done
			})
			skipped, err = skipped+n, errors.Join(err, failure)
			s.EndTurn()
		}
		return skipped, err
	}
	modified := time.Unix(0, disk.StampAt(files[0]).Modified)
	return past.Transcript{Path: files[0], Modified: modified, Read: read}
}

// FirstRecord returns the record that a transcript opens with.
func FirstRecord(path string) (first gjson.Result) {
	_, _ = past.Lines(path, func(line string) bool { // what cannot be read is nobody's
		first = gjson.Parse(line)
		return false
	})
	return first
}

// FirstField returns the key and the value that a record opens with, without a search of the rest.
func FirstField(record gjson.Result) (string, gjson.Result) {
	for key, value := range record.ForEach {
		return key.Str, value
	}
	return "", gjson.Result{}
}

// At notes the time of the record that is being read.
func (s *Steps) At(timestamp gjson.Result) {
	if at := TimeOf(timestamp); !at.IsZero() {
		s.Place.Time = at
	}
}

func (s *Steps) emit(step past.Step, kind event.Kind) {
	step.Kind = kind
	s.Done = s.Done || step.Launch != "" && !s.visit(&step)
}

// Prompt gives a prompt, unless it is a subagent's task or the reason for a blocked stop.
func (s *Steps) Prompt(text string) {
	if s.Place.Subagent != "" || text == "" || AuthorOf(text) != event.Person {
		return
	}
	s.EndTurn()
	s.Typed(text, s.Working || s.Interrupted)
	s.Interrupted = false
}

// Typed gives what the person typed, and leaves the turn as it is.
func (s *Steps) Typed(text string, interrupts bool) {
	step := s.Place
	step.Prompt, step.Interrupts = text, interrupts
	s.emit(step, event.Prompt)
}

// Interrupt notes that the person has stopped the agent, whose last words are then no answer.
func (s *Steps) Interrupt() { s.Working, s.Interrupted, s.answer = false, true, "" }

// Say notes what the agent said. If no call follows, the turn ends with it.
func (s *Steps) Say(text string) {
	if s.Place.Subagent == "" && text != "" {
		s.answer = text
	}
}

// EndTurn gives the end of a turn, if the agent's last act was to answer.
func (s *Steps) EndTurn() {
	if s.answer == "" {
		return
	}
	step := s.Place
	step.FinalMessage, step.Subagent = s.answer, ""
	s.answer, s.Working = "", false
	s.emit(step, event.Stop)
}

// Try gives a call that the agent made.
func (s *Steps) Try(c event.Call) {
	if s.Place.Subagent == "" {
		s.answer, s.Working = "", true
	}
	step := s.Place
	step.Call = c
	s.emit(step, event.BeforeCall)
}

// Ran gives the end of a call that ran.
func (s *Steps) Ran(c event.Call, status event.Status) {
	step := s.Place
	step.Call, step.Call.Result.Status = c, status
	s.emit(step, event.AfterCall)
}

// Refused gives a call that the person refused, with what they typed, if anything.
func (s *Steps) Refused(c event.Call, typed string) {
	step := s.Place
	step.Call = c
	if typed != "" {
		step.Refusals = []string{typed}
	}
	s.emit(step, event.AfterBatch)
}

// Under returns the paths under dir that match a pattern, whatever characters dir has.
func Under(dir, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), pattern) // the patterns are constants
	for i, path := range paths {
		paths[i] = filepath.Join(dir, path)
	}
	return paths
}
