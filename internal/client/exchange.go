package client

import (
	"errors"
	"slices"
	"strings"
	"time"

	"heed/internal/client/wire"
	"heed/pkg/event"
)

// An Exchange is one message from a client, and the way to answer it.
type Exchange struct {
	Client Client
	wire.Meaning
	message string
}

// Unreadable returns the exchange in which to report a message that could not be read.
func Unreadable() *Exchange {
	return &Exchange{Client: Default(), Meaning: wire.Meaning{Event: &event.Event{}}}
}

// Receive reads a hook's message. Also with an error there is an exchange, to report it in.
func Receive(message string) (*Exchange, error) {
	x := Unreadable()
	m, err := wire.Parse(message)
	if err != nil || foreign(m) {
		return x, err
	}
	all := All()
	x.Client, x.message = all[slices.IndexFunc(all, func(c Client) bool { return c.Sent(m) })], m.Raw
	if err := m.Check(); err != nil {
		return x, err
	}
	meaning := x.Client.Read(m)
	if meaning.Event.Name == "" {
		return x, errors.New("the event has no hook_event_name")
	}
	x.Meaning = meaning
	return x, nil
}

// foreign reports whether a message comes from Cursor or VS Code. They run the
// hooks in .claude/, and heed does nothing in them.
func foreign(m *wire.Message) bool {
	return m.Has("cursor_version") || m.Has("conversation_id") || m.Has("hookEventName")
}

const answered = "answered"

// First reports whether this process is the one to answer, of all that were given the message.
func (x *Exchange) First() bool {
	if x.Copies == 0 {
		return true
	}
	now := time.Now()
	return now.Sub(time.Unix(0, wire.Swap(answered, x.message, now.UnixNano()))).Abs() > x.Copies
}

// Answer returns the bytes of the reply. It keeps text that the client would
// drop now, and adds what it kept earlier.
func (x *Exchange) Answer(r event.Reply) []byte {
	e := x.Event
	if x.Copies > 0 && (r.Deny != "" || r.Ask != "") {
		// The same message may come again as a second call, which must be stopped too.
		wire.Swap(answered, x.message, 0)
	}
	switch {
	case x.Context == wire.Postponed && r.Context != "":
		anew := e.Kind == event.Start && e.Source != event.Resume
		if err := wire.Postpone(e.Session, r.Context, anew); err != nil {
			r.Message = joined(r.Message, "heed cannot keep its text for the model's next turn: "+err.Error())
		}
		r.Context = ""
	case x.Context == wire.WithPostponed && e.Subagent == "":
		r.Context = joined(wire.TakePostponed(e.Session), r.Context)
	}
	return x.Client.Encode(e, r)
}

func joined(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n")
}
