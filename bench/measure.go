package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A call is one process to time. Preparing it is not timed.
type call struct {
	// command is for sh, or empty for the registered one.
	command, stdin string
	env            []string
	// expect must be in the output, so that no failure passes for speed.
	expect string
}

type result struct {
	ratio    float64
	time     time.Duration
	floor    time.Duration
	peakInKB int
}

func (b *bench) command(p *project, c call, prefix ...string) *exec.Cmd {
	if c.command == "" {
		c.command = b.registered
	}
	args := slices.Concat(prefix, []string{"/bin/sh", "-c", c.command})
	command := exec.Command(args[0], args[1:]...)
	command.Dir, command.Env, command.Stdin = p.dir, slices.Concat(p.env, c.env), strings.NewReader(c.stdin)
	return command
}

// run returns how long a call took, and its output.
func (b *bench) run(p *project, c call) (time.Duration, string) {
	command := b.command(p, c)
	var out bytes.Buffer
	command.Stdout, command.Stderr = &out, &out
	began := time.Now()
	err := command.Run()
	took := time.Since(began)
	if err != nil || !strings.Contains(out.String(), c.expect) || strings.Contains(out.String(), "heed: gave up") {
		fmt.Fprintf(os.Stderr, "%s %.200s: want %q, got %v: %.500s\n",
			c.command, c.stdin, c.expect, err, &out)
		os.Exit(1)
	}
	return took, out.String()
}

// measure pairs each call with one of an empty program, which of the two goes
// first changing by turns. Slow rows stop early.
func (b *bench) measure(p *project, next func() call) result {
	const warmUps, leastRuns, patience = 2, 5, 3 * time.Second
	for range warmUps {
		b.run(p, next())
		time.Sleep(25 * time.Millisecond) // lets the files' times settle, as they do between events
	}
	var ratios []float64
	var times, floors []time.Duration
	for began := time.Now(); len(times) < b.runs && (len(times) < leastRuns || time.Since(began) < patience); {
		c := next()
		var took [2]time.Duration
		for i := range took {
			which := (i + len(times)) % 2
			took[which], _ = b.run(p, [...]call{c, {command: b.tools + "/empty"}}[which])
		}
		ratios = append(ratios, float64(took[0])/float64(took[1]))
		times, floors = append(times, took[0]), append(floors, took[1])
	}
	peak := check(b.command(p, next(), b.tools+"/peak").Output())
	return result{median(ratios), median(times), median(floors), check(strconv.Atoi(string(peak)))}
}

func median[T float64 | time.Duration](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}
