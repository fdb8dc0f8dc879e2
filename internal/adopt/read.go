package adopt

import (
	"context"
	"runtime/debug"
	"sync"

	"heed/internal/past"
	"heed/pkg/event"
	"heed/pkg/memory"
)

// A Reading says how much of the past was read.
type Reading struct {
	Sessions int `json:"sessions"`
	// Skipped counts the lines that did not parse.
	Skipped int `json:"skipped_lines"`
	// Unread counts the transcripts that time ran out for.
	Unread int `json:"-"`
	// Failures are the transcripts that could not be read.
	Failures []error `json:"-"`
}

// readAll reads transcripts on all processors, and gives an End after each that it has read whole.
func readAll(ctx context.Context, transcripts []past.Transcript, visit func(session int, s *past.Step)) Reading {
	// Little of what is read stays, so the collector would run after every few lines.
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	var reading Reading
	var mu sync.Mutex
	memory.Parallel(len(transcripts), func(i int) {
		var steps, skipped int
		var err error
		if ctx.Err() == nil {
			skipped, err = transcripts[i].Read(func(s *past.Step) bool {
				steps++
				visit(i, s)
				return ctx.Err() == nil
			})
		}
		whole := ctx.Err() == nil
		if whole && err == nil {
			visit(i, &past.Step{Event: event.Event{Kind: event.End}})
		}
		mu.Lock()
		defer mu.Unlock()
		reading.Skipped += skipped
		if steps > 0 {
			reading.Sessions++
		}
		if !whole {
			reading.Unread++
		}
		if err != nil {
			reading.Failures = append(reading.Failures, err)
		}
	})
	return reading
}
