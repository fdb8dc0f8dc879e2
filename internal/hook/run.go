// Package hook answers a client's events. [Run] is the process that the
// client starts: it ends in time, with status 0, whatever happens.
package hook

import (
	"errors"
	"io"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"heed/internal/client"
	"heed/internal/engine"
	"heed/internal/install"
	"heed/internal/journal"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/pkg/event"
	"heed/pkg/memory"
)

const (
	// deadline leaves the process room to end within two seconds.
	deadline = 1800 * time.Millisecond
	// patience leaves time to read the small files, if the large ones take too long.
	patience = 1300 * time.Millisecond
	// commitDeadline is for a SessionEnd that commits, and may push.
	commitDeadline = 25 * time.Second
)

// Run reads one event and writes the reply.
func Run(program string, args []string, stdin io.Reader, stdout io.Writer) {
	// A fatal error of the runtime exits with 2, which would drop the prompt.
	debug.SetTraceback("crash")
	ignoreBrokenPipe()
	if Disabled() {
		_, _ = io.Copy(io.Discard, io.LimitReader(stdin, maxEvent))
		return
	}
	r := &run{program: program, stdout: stdout, exchange: client.Unreadable(), late: "stdin did not end"}
	r.watchdog = time.AfterFunc(deadline, func() {
		r.fail(r.timeout())
		os.Exit(0)
	})
	defer r.watchdog.Stop()
	defer func() {
		if p := recover(); p != nil {
			r.fail(problem.New("this is a bug in heed", "internal error: %v", p))
		}
	}()
	r.serve(args, stdin)
}

// A run is one process of the hook. It replies once, whether the work or the
// watchdog comes first.
type run struct {
	program  string
	stdout   io.Writer
	watchdog *time.Timer
	replied  sync.Once

	// mutex guards what the watchdog needs to know of the work so far.
	mutex    sync.Mutex
	exchange *client.Exchange
	journal  journal.Journal
	late     string
	// postpone keeps the event's lines for later, and counts them.
	postpone func() int
}

func (r *run) serve(args []string, stdin io.Reader) {
	options, flagFault := parseFlags(args)
	x, err := receive(stdin)
	e := x.Event
	options.Program, options.Client = r.program, x.Client
	r.mutex.Lock()
	r.exchange = x
	r.mutex.Unlock()
	if err != nil {
		// The journal is found without an event, so that doctor hears of the fault.
		options.Cwd, _ = os.Getwd()
		options.Launch = x.Client.Launch()
		if p, err := project.Open(options); err == nil {
			r.begin(p, "")
		}
		r.fail(err)
		return
	}
	if e.Kind == event.Other {
		return
	}
	if e.Source == install.ProbeSource {
		r.probe(e, options)
		return
	}
	before := r.implied(x.Before, options)
	h, err := open(e, options)
	if errors.Is(err, memory.ErrNone) {
		options.Launch, options.Cwd = e.Launch, workingDir(e)
		if x.First() {
			r.reply(visit(e, project.WithoutMemory(options), event.Reply{}))
		}
		return
	}
	if err != nil && (e.Kind == event.Start || e.Session == "") {
		r.fail(err)
	}
	if err != nil || !x.First() {
		return
	}
	r.begin(h.project, e.Name)
	r.mutex.Lock()
	r.postpone = func() int { return h.postpone(options) }
	r.mutex.Unlock()
	h.project.Fault(flagFault)
	h.store.View.Patience = patience
	out := h.answer(r.extend)
	reply := merged(merged(before, out.Reply), r.implied(x.After, options))
	if !r.reply(visit(e, h.project, reply)) {
		out.Injection = nil
	}
	h.closeInbox(out.Injection)
	h.project.Log.Checkpoint()
}

func (r *run) probe(e *event.Event, options project.Options) {
	e.Source = event.Startup
	if dry, err := Try(e, options); err != nil {
		r.fail(err)
	} else {
		r.reply(dry.Reply)
	}
}

func (r *run) begin(p *project.Project, eventName string) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.journal, r.late = p.Journal, eventName+" was not done"
}

func (r *run) reply(reply event.Reply) (sent bool) {
	r.replied.Do(func() {
		var err error
		if out := r.exchange.Answer(reply); len(out) > 0 {
			_, err = r.stdout.Write(out)
		}
		sent = err == nil
	})
	return sent
}

func (r *run) extend(longer time.Duration) { r.watchdog.Reset(longer) }

func (r *run) timeout() error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	const hint = "if the memory is very large, `heed status` builds its cache with no time limit"
	if r.postpone != nil && r.postpone() > 0 {
		return problem.New(hint, "gave up: %s in time; what it had to save waits in the journal", r.late)
	}
	return problem.New(hint, "gave up: %s in time", r.late)
}

// fail logs a fault that ends the hook, and tells the person.
func (r *run) fail(err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.reply(event.Reply{Message: r.program + ": " + engine.FaultLine(err)}) {
		logFault(r.journal, err)
	}
}
