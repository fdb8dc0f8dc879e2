// Package past describes a project's earlier sessions, in no client's terms.
// A client is a [Recorder] if it lists its transcripts and turns them into
// the events that the hook would have got. Nothing in a transcript is ever run.
package past

import (
	"time"

	"heed/pkg/event"
)

// A Step is one thing that happened in a session. Its Kind is one of these:
//
//   - Prompt, with its Author. Text that the client wrote may be left out.
//   - BeforeCall, for every call that the agent tried, a subagent's too.
//   - AfterCall, for a call that ran, with the Status of its Result and any
//     Answers. What the tool printed may be left out.
//   - AfterBatch, for a Call that the person refused, with Refusals if they
//     typed something.
//   - Stop, with the FinalMessage, when the agent ended a turn by itself.
//
// Session, Launch and Cwd are always set. A call's ID is the same in every copy
// that a resumed or forked session makes of it, and so is a prompt's Time.
type Step struct {
	event.Event
	Time time.Time
	// Branch is empty where the client does not record it.
	Branch string
	// Interrupts is set on a prompt that was typed while the agent worked, or
	// right after the person stopped it.
	Interrupts bool
}

// A Transcript is the record of one session, with its subagents.
type Transcript struct {
	Path     string
	Modified time.Time
	// Read gives the steps to visit in order, until it returns false; visit
	// may keep them. It counts the lines that did not parse. Different
	// transcripts can be read at the same time.
	Read func(visit func(*Step) bool) (skipped int, err error)
	// ReadCalls, unless it is nil, is a faster Read that may give only BeforeCall steps.
	ReadCalls func(visit func(*Step) bool) (skipped int, err error)
}

// A Recorder is a client whose transcripts heed can read.
type Recorder interface {
	// Transcripts lists those of a project. A client that was never used has
	// none, which is no error.
	Transcripts(Project) ([]Transcript, error)
}
