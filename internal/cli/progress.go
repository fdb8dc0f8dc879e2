package cli

import (
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"heed/internal/plain"
)

// A meter is the line that shows long work on a terminal. It appears by a
// timer, since one large file can take all the time between two reports.
type meter struct {
	mu    sync.Mutex
	text  string
	timer *time.Timer
	shown bool
}

// progress reports how many files have been read.
func (o *output) progress(done, of int) {
	text := "Reading the memory: " + plain.Number(done) + " of " + plain.Count(of, "file")
	if done == of {
		text = "Working through " + plain.Count(of, "file")
	}
	o.working(text)
}

// working says what takes long, if it does and a person is watching.
func (o *output) working(text string) {
	if term.IsTerminal(int(os.Stderr.Fd())) {
		o.meter.set(text)
	}
}

func (m *meter) set(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.text = text
	if m.shown {
		m.draw()
	} else if m.timer == nil {
		m.timer = time.AfterFunc(300*time.Millisecond, func() {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.shown = m.text != ""
			if m.shown {
				m.draw()
			}
		})
	}
}

func (m *meter) draw() { fmt.Fprint(os.Stderr, "\r"+m.text+"\x1b[K") }

// end clears the line, before anything else is written.
func (m *meter) end() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.timer != nil {
		m.timer.Stop()
	}
	m.text = ""
	if m.shown {
		m.draw()
	}
	m.timer, m.shown = nil, false
}
