// Package event describes what a coding agent does, and what heed answers, in
// no client's terms. An adapter under internal/client turns a client's own
// messages into an [Event], and a [Reply] back into what that client takes.
package event

import "time"

// A Kind is a moment in a session.
type Kind uint8

// The kinds of event. heed does nothing at an Other.
const (
	Other Kind = iota
	Start
	Prompt
	SubagentStart
	BeforeCall
	// AfterCall follows a call that ran, whether or not it failed.
	AfterCall
	// AfterBatch follows all the calls of one reply of the model's, those that
	// were denied included.
	AfterBatch
	// Stop is the end of the agent's turn.
	Stop
	End
)

// A Source says why a session starts.
type Source string

// The sources of a [Start].
const (
	Startup Source = "startup"
	// Resume keeps the session's id and its context.
	Resume Source = "resume"
	// Compact keeps the id, and loses what heed had put into the context.
	Compact Source = "compact"
	Clear   Source = "clear"
	Fork    Source = "fork"
)

// An Author is who wrote a prompt.
type Author uint8

// The authors of a prompt.
const (
	Person Author = iota
	// Agent wrote a subagent's task, a plan or a reminder to itself. Such a
	// prompt recalls, and is never a correction.
	Agent
	// Client wrote a notification, or the reason for a blocked stop.
	Client
)

// An Event is one call of the hook. Fields that it lacks are empty.
type Event struct {
	Kind Kind
	// Name is the client's own name for the event.
	Name    string
	Session string
	// Subagent is the id of the subagent that the event happens in.
	Subagent string
	// AgentType names the subagent's type, or that of the session's own agent.
	AgentType string
	// LacksInstructions is set for a subagent that the client does not give the
	// project's instruction file.
	LacksInstructions bool
	// Process is the id of the client's process, or zero.
	Process int
	// Launch is where the session was started, and Cwd where it is now.
	Launch, Cwd string

	Source Source

	Prompt string
	Author Author
	// Turn identifies the turn. A message typed while the agent works has that
	// of the turn under way.
	Turn string

	Call Call
	// CanAsk is set if the client can ask the person to approve the call.
	CanAsk bool
	// EndsUnseen is set for a call that may have no AfterCall unless it fails.
	EndsUnseen bool
	// Heard returns when the model was last given the results of its calls. It
	// is nil for a client that sends an AfterBatch.
	Heard func() time.Time
	// Refused has the ids of the calls of a batch that the person refused, and
	// Refusals what they typed when doing so.
	Refused, Refusals []string

	// FinalMessage is what the agent said last in the turn.
	FinalMessage string
	// AwaitFinalMessage is set in its place by a client that makes heed wait for it.
	AwaitFinalMessage func() string
	// Continued is set on a Stop that ends a turn which a hook asked for.
	Continued bool
}

// Final returns the final message, and waits for it if need be.
func (e *Event) Final() string {
	if e.AwaitFinalMessage != nil {
		return e.AwaitFinalMessage()
	}
	return e.FinalMessage
}

// A Reply is heed's answer to an event. It has no way to allow a call.
type Reply struct {
	// Context goes to the model, Message to the person.
	Context, Message string
	// Deny stops the call, and tells the model why.
	Deny string
	// Ask leaves the call to the person's approval, and tells them why.
	Ask string
	// Continue holds the agent back at a Stop, and tells it why.
	Continue string
}
