package engine

import (
	"slices"
	"time"

	"heed/internal/disk"
	"heed/internal/session"
)

// A hold ends when the model has had its turn. Should no event say so, these
// end it: a retry of the same call after a pause, any call much later, or a
// model that keeps trying.
const (
	retryAfter  = 5 * time.Second
	longestHold = time.Minute
	mostTries   = 5
)

// hold reports whether the call must wait until the model has read a reason. It
// does so once in a context, along with the rest of its batch.
func (s *step) hold(reason string) bool {
	if s.in.CannotRecord {
		return false
	}
	call, tries := disk.Key(s.event.Call.Tool, string(s.event.Call.Input)), 0
	for _, h := range s.context().Holds {
		if h.Reason != reason {
			continue
		}
		if h.Call == call {
			tries++
		}
		if s.event.Heard != nil && s.event.Heard().After(h.Time) {
			return false
		}
		age := s.in.Now.Sub(h.Time)
		if h.Released || age > longestHold || h.Call == call && age > retryAfter || tries >= mostTries {
			return false
		}
	}
	s.out.Record.Held = append(s.out.Record.Held, session.Hold{Time: s.in.Now, Reason: reason, Call: call})
	s.out.NeedsRecord = true
	return true
}

// release records that the model has had its turn, if anything waits for that.
func (s *step) release() {
	held := slices.ContainsFunc(s.context().Holds, func(h session.Hold) bool { return !h.Released })
	own := func(t session.Task) bool { return t.Parent == s.event.Subagent }
	tasked := slices.ContainsFunc(s.in.Session().Tasks, own)
	s.out.Record.Released = held || tasked
}
