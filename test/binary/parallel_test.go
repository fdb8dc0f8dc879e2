//go:build unix

package binary

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var wholeLine = regexp.MustCompile(`^- \d{4}-\d\d-\d\d: [\w ]+ <!-- \d\d:\d\d[\w: -]* -->$`)

// checkWhole fails on a line that is torn or mixed with another.
func checkWhole(t *testing.T, text string) {
	t.Helper()
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if line != "" && !strings.HasPrefix(line, "# ") && !wholeLine.MatchString(line) {
			t.Errorf("torn line: %q", line)
		}
	}
}

func TestThirtyAgentsLoseAndMixUpNothing(t *testing.T) {
	p, args := openProject(t), []string{"init"}
	for i := range 30 {
		args = append(args, fmt.Sprint("--agent=agent", i))
	}
	p.Heed(args...)
	var all sync.WaitGroup
	for i := range 30 {
		all.Go(func() {
			agent := p.with(fmt.Sprint("HEED_AGENT=agent", i), "CLAUDECODE=1")
			for j := range 100 {
				text := fmt.Sprintf("Write a%dw%d done", i, j)
				if j%4 == 0 {
					agent.feed(p.decision(fmt.Sprint("s", i), text))
					continue
				}
				verb := []string{"", "decide", "learn", "correct"}[j%4]
				if out, err := agent.Command(binary, verb, text).CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			}
		})
	}
	all.Wait()
	for i := range 30 {
		text := p.Read(fmt.Sprintf("memory/agent%d/*.md", i))
		checkWhole(t, text)
		for j := range 100 {
			hasOnce(t, "an agent's folder", text, fmt.Sprintf(" a%dw%d ", i, j))
		}
		if n := strings.Count(text, "\n- "); n != 100 {
			t.Errorf("agent%d has %d entries", i, n)
		}
	}
}

func TestParallelAppendsKeepTheFilesLineEnds(t *testing.T) {
	p := newProject(t)
	p.Write("memory/decision-log.md", "# Decisions\r\n\r\n- 2020-01-01: No final newline")
	var all sync.WaitGroup
	for i := range 20 {
		all.Go(func() {
			p.feed(p.decision("s", fmt.Sprint("Choice ", i)))
			p.feed(p.decision("s", "The same event"))
		})
	}
	all.Wait()
	p.start("s")
	log := p.Read("memory/decision-log.md")
	if strings.Count(log, "\r\n- ") != 22 || strings.Count(log, "\n") != strings.Count(log, "\r\n") {
		t.Errorf("want 22 entries that end in CRLF: %q", log)
	}
}

func TestSessionsStartingTogetherDeliverANoteOnce(t *testing.T) {
	p := newProject(t)
	p.Heed("init", "--agent", "pricing")
	for round := range 5 {
		p.Heed("send", "pricing", "Prices change on Monday")
		var delivered atomic.Int32
		var all sync.WaitGroup
		for i := range 6 {
			all.Go(func() {
				delivered.Add(int32(strings.Count(p.start(fmt.Sprint(round, "-", i)).context(), "Prices change")))
			})
		}
		if all.Wait(); delivered.Load() != 1 {
			t.Errorf("the note was delivered %d times", delivered.Load())
		}
	}
}

// killed runs a command, kills it at a random point, and reports whether it ended by itself.
func killed(random *rand.Rand, within time.Duration, command *exec.Cmd) (acknowledged bool) {
	if command.Start() != nil {
		return false
	}
	timer := time.AfterFunc(time.Duration(random.Int64N(int64(within))), func() { _ = command.Process.Kill() })
	defer timer.Stop()
	return command.Wait() == nil
}

func TestKilledReviewLosesNothingWhileThirtyAppend(t *testing.T) {
	p := openProject(t)
	p.Heed("init")
	var all sync.WaitGroup
	var finished atomic.Bool
	for i := range 30 {
		all.Go(func() {
			for j := range 25 {
				text := fmt.Sprintf("w%dx%d was the choice of one writer", i, j)
				if out, err := p.Command(binary, "decide", text).CombinedOutput(); err != nil {
					t.Errorf("%v: %s", err, out)
				}
			}
		})
	}
	go func() { all.Wait(); finished.Store(true) }()
	for random := rand.New(rand.NewPCG(7, 7)); !finished.Load(); {
		killed(random, 150*time.Millisecond, p.Command(binary, "review", "--apply"))
	}
	p.Heed("review", "--apply")
	lacks(t, "the review after a rerun", p.Heed("review"), "oversized", "duplicate")
	text := p.Read("memory/decision-log.md") + p.Read("memory/archive/decisions-*.md")
	checkWhole(t, text)
	for i := range 30 * 25 {
		hasOnce(t, "the decisions", text, fmt.Sprintf(" w%dx%d ", i/25, i%25))
	}
}

func TestKilledWritersLoseNoAcknowledgedEntry(t *testing.T) {
	p, random := newProject(t), rand.New(rand.NewPCG(9, 9))
	p.Heed("init", "--agent", "one")
	p.Commit("Add the memory")
	var kept []string
	began := time.Now()
	p.Heed("learn", "A first fact")
	span := 2 * time.Since(began)
	for i := range 40 {
		word := fmt.Sprintf("k%dx", i)
		agent := p.with("CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID="+word)
		id := strings.Fields(agent.Heed("correct", "Keep "+word+"a"))[2]
		fact := strings.Fields(p.Heed("learn", "Keep "+word+"b"))[3]
		kept = append(kept, word+"a", word+"b")
		for suffix, writer := range map[string]*exec.Cmd{
			"c": p.Command(binary, "correct", "Keep "+word+"c"),
			"d": p.Command(binary, "decide", "Keep "+word+"d"),
			"e": p.Command(binary, "learn", "Keep "+word+"e", "--topic", "all"),
			"f": p.hookCommand(p.decision("s", "Keep "+word+"f")),
			"g": p.Command(binary, "learn", "Keep "+word+"g", "--replace", fact),
		} {
			if killed(random, span, writer) {
				kept = append(kept, word+suffix)
			}
		}
		change := [][]string{{"forget", id}, {"share", id}, {"confirm", id}, {"promote", id}, {"undo", word}}[i%5]
		killed(random, span, p.Command(binary, change...))
	}
	p.start("s")
	var text strings.Builder
	for e := range p.entries() {
		text.WriteString(e + "\n")
	}
	for _, word := range kept {
		has(t, "the memory", text.String(), "Keep "+word+"\n")
	}
	checkWhole(t, p.Read("memory/*/[cdk]*.md")+p.Read("memory/*/archive/*.md"))
}

func TestHandEditRacingARewriteIsKept(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells whether an editor still has the file open")
	}
	p := newProject(t)
	p.Heed("init")
	id := strings.Fields(p.Heed("correct", "Never push to main"))[2]
	var finished atomic.Bool
	typed := make(chan int)
	go func() {
		n := 0
		for ; !finished.Load(); n++ {
			if f, err := os.OpenFile(p.Path("memory/corrections.md"), os.O_APPEND|os.O_WRONLY, 0); err == nil {
				time.Sleep(time.Duration(n%3) * 4 * time.Millisecond) // a rewrite may come in between
				_, _ = fmt.Fprintf(f, "- Typed line %d by hand\n", n)
				_ = f.Close()
			}
			time.Sleep(5 * time.Millisecond)
		}
		typed <- n
	}()
	confirmed := 1
	for range 30 {
		if p.Command(binary, "confirm", id).Run() == nil {
			confirmed++
		}
	}
	finished.Store(true)
	n, text := <-typed, p.Read("memory/corrections.md")
	for i := range n {
		hasOnce(t, "the corrections", text, fmt.Sprintf("line %d by", i))
	}
	has(t, "the corrections", text, fmt.Sprintf("confirmed:%d ", confirmed))
}
