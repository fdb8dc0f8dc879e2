package inject

import (
	"strings"
	"time"

	"heed/internal/plain"
	"heed/pkg/budget"
)

// LeftOff is where the last session stood.
type LeftOff struct {
	Time time.Time
	// First and Last are what was asked, and may be the same. Ended is the
	// answer, or empty if none came.
	First, Last, Ended string
}

// leftOffShare is the room that a briefing holds for a [LeftOff].
func leftOffShare(tokens int) budget.Size { return budget.Size{Tokens: min(tokens/5, 120), Units: 600} }

// WithLeftOff returns a briefing that begins with where the last session stood,
// in the room that [Briefing.HoldRoom] has held. The rest of a briefing seldom
// changes from one session to the next, so it can be made once and kept.
func (in Injection) WithLeftOff(l LeftOff) *Injection {
	first, rest, _ := strings.Cut(strings.TrimPrefix(in.Text, openingTag), "\n")
	room := budget.New(new(budget.Counter), in.Held.Tokens)
	for limit := 200; limit >= 20 && in.Held.Tokens > 0; limit = limit * 3 / 4 {
		lines := l.lines(limit)
		if size := room.Measure(lines); size.Units <= in.Held.Units && room.Spend(size) {
			in.Text, in.Tokens = openingTag+first+"\n"+lines+rest, in.Tokens+size.Tokens
			break
		}
	}
	return &in
}

// lines words it, with so many characters for each line's quotations.
func (l LeftOff) lines(limit int) string {
	quote := func(text string, limit int) string { return "“" + plain.Clip(plain.Line(text), limit) + "”" }
	asked, ended := quote(l.Last, limit), "It ended without an answer."
	if l.First != l.Last {
		asked = quote(l.First, limit/2) + ", and last " + quote(l.Last, limit/2)
	}
	if l.Ended != "" {
		ended = "It ended: " + quote(l.Ended, limit)
	}
	when := l.Time.Format("2006-01-02 15:04")
	return Defuse("Where we left off (" + when + "): the last session was asked " + asked + "\n" + ended + "\n")
}
