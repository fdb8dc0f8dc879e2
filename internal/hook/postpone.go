package hook

import (
	"time"

	"heed/internal/engine"
	"heed/internal/project"
)

// postponeTime is what is left of two seconds after the deadline, less time to reply.
const postponeTime = 150 * time.Millisecond

// postpone sets aside the lines that the hook has not written by its deadline, and
// counts them. The work is still under way, so it opens the project afresh.
func (h *hook) postpone(o project.Options) int {
	count := make(chan int, 1)
	go func() {
		fresh, err := open(h.input.Event, o)
		switch unapplied := h.unapplied.Load(); {
		case err != nil:
			count <- 0
		case unapplied != nil:
			count <- fresh.store.Postpone(*unapplied)
		default:
			count <- fresh.store.Postpone(engine.Lines(fresh.input))
		}
	}()
	select {
	case n := <-count:
		return n
	case <-time.After(postponeTime):
		return 0
	}
}
