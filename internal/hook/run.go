// Package hook answers Claude Code's events. [Run] is the process that the
// client starts: it ends in time, with status 0, whatever happens.
package hook

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"heed/internal/client"
	"heed/internal/disk"
	"heed/internal/problem"
	"heed/internal/workspace"
	"heed/pkg/event"
)

const (
	// MaxEvent is eight times the largest event seen, an Edit of a 2 MB file.
	MaxEvent = 16 << 20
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
		_, _ = io.Copy(io.Discard, io.LimitReader(stdin, MaxEvent))
		return
	}
	var once sync.Once
	var progress progress
	progress.late = "stdin did not end"
	fail := func(err error) {
		once.Do(func() {
			_, _ = stdout.Write(client.Default().Encode(&event.Event{}, event.Reply{Message: progress.fault(program, err)}))
		})
	}
	watchdog := time.AfterFunc(deadline, func() {
		fail(progress.timeout())
		os.Exit(0)
	})
	defer watchdog.Stop()
	defer func() {
		if p := recover(); p != nil {
			fail(problem.New("this is a bug in heed", "internal error: %v", p))
		}
	}()

	options, flagFault := parseFlags(args)
	options.Program, options.Patience = program, patience
	message, err := ReadMessage(stdin)
	var e *event.Event
	if err == nil {
		e, err = client.Of(message).Parse(message)
	}
	if err == nil && e.Name == "" {
		err = problem.New("", "the event has no hook_event_name")
	}
	if err != nil {
		progress.open(options)
		fail(err)
		return
	}
	h, err := open(e, options)
	if h == nil {
		if err != nil && (e.Kind == event.Start || e.Session == "") {
			fail(err)
		}
		return
	}
	progress.begin(h.Workspace, e.Name)
	if h.commits() {
		watchdog.Reset(commitDeadline)
	}
	h.Fault(flagFault)
	h.handle()
	once.Do(func() {
		out := client.Of(message).Encode(e, h.reply)
		if len(out) > 0 {
			_, err = stdout.Write(out)
		}
		h.finish(err == nil)
	})
}

// Disabled reports whether HEED_DISABLE switches the hook off.
func Disabled() bool {
	switch strings.ToLower(os.Getenv("HEED_DISABLE")) {
	case "", "0", "false", "no", "off":
		return false
	}
	return true
}

// ReadMessage reads stdin to its end.
func ReadMessage(stdin io.Reader) (string, error) {
	data := make([]byte, 16<<10)
	n, err := io.ReadFull(stdin, data)
	// New pages cost more than copying, so there are few steps and no collection.
	for _, size := range [...]int{256 << 10, 3 << 20, MaxEvent + 1} {
		if err != nil {
			break
		}
		debug.SetGCPercent(400)
		larger := make([]byte, size)
		copy(larger, data)
		more, readErr := io.ReadFull(stdin, larger[n:])
		data, n, err = larger, n+more, readErr
	}
	switch err { //nolint:errorlint // io promises these very values
	case nil:
		_, _ = io.Copy(io.Discard, io.LimitReader(stdin, 16*MaxEvent)) // spares the client a broken pipe
		return "", fmt.Errorf("the event is larger than the limit of %s, and was passed over", disk.Bytes(MaxEvent))
	case io.EOF, io.ErrUnexpectedEOF:
		return disk.String(data[:n]), nil
	}
	return "", fmt.Errorf("cannot read the event: %w", disk.Cause(err))
}

// parseFlags reads the hook's two flags. Package flag would stop at a bad one.
func parseFlags(args []string) (o workspace.Options, err error) {
	for i := 0; i < len(args); i++ {
		name, value, given := strings.Cut(args[i], "=")
		target := map[string]*string{"--agent": &o.Agent, "--dir": &o.Dir}[name]
		switch {
		case target != nil && given:
			*target = value
		case target != nil && i+1 < len(args):
			*target = args[i+1]
			i++
		case err == nil && target != nil:
			err = problem.New("mend the registered command", "the hook's flag %s has no value", name)
		case err == nil:
			err = problem.New("the hook takes --agent and --dir", "the hook was given the unknown flag %s", name)
		}
	}
	return o, err
}
