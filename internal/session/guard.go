package session

import (
	"reflect"

	"heed/pkg/memory/entry"
)

// Guarded is what one event adds to [Guards].
type Guarded struct {
	Reminded []entry.ID `json:",omitempty"`
	// HeldBack are the corrections that have sent the agent back to work.
	HeldBack []entry.ID `json:",omitempty"`
	// TurnOver says that the turn in which they did so has ended.
	TurnOver bool `json:",omitempty"`
}

// IsZero lets a record leave it out.
func (g Guarded) IsZero() bool { return reflect.ValueOf(g).IsZero() }

// Guards is what guards have done in a context.
type Guards struct {
	// Reminded are the corrections that were shown with a call.
	Reminded []entry.ID `json:",omitempty"`
	// HeldBack have held the agent back in any turn, and HeldBackNow in this one.
	HeldBack    []entry.ID `json:",omitempty"`
	HeldBackNow []entry.ID `json:",omitempty"`
}

func (g *Guards) apply(r Guarded) {
	if r.TurnOver {
		g.HeldBackNow = nil
	}
	for _, id := range r.Reminded {
		g.Reminded = add(g.Reminded, id)
	}
	for _, id := range r.HeldBack {
		g.HeldBack, g.HeldBackNow = add(g.HeldBack, id), add(g.HeldBackNow, id)
	}
}

// Correcting returns the record that the agent has saved a correction, or new
// guards for it. The person is to see the guards as they are written.
func Correcting(e *entry.Entry, guards []entry.Guard) Entry {
	saved := EntryOf(e)
	for i, g := range guards {
		if i == 0 {
			saved.Title += " — guarded by " + g.String()
		} else {
			saved.Title += "; " + g.String()
		}
	}
	return saved
}
