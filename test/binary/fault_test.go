//go:build unix

package binary

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"heed/internal/disk"
)

func newMemory(t *testing.T) *project {
	p := newProject(t)
	p.Heed("init")
	p.Heed("correct", "Never push to main", "--block", "Bash(git push *)")
	return p
}

func TestBadEventsAreNamed(t *testing.T) {
	p := newMemory(t)
	before := allText(t, p.Path("memory"))
	huge := p.event("PostToolUse", "s", object{"tool_name": "Edit", "tool_response": strings.Repeat("x", 20<<20)})
	for stdin, cause := range map[string]string{
		"":                                 "empty",
		"hello":                            "not a JSON object",
		`{"hook_event_name": "SessionSta`:  "cut off",
		`{"hook_event_name": 7}`:           "hook_event_name is not a string",
		`{"cwd": "/"}`:                     "no hook_event_name",
		`{"tool_input": "ls"}`:             "tool_input is not an object",
		`{"a":` + strings.Repeat("[", 1e6): "nests deeper",
		huge:                               "larger than the limit of 16 MB",
	} {
		has(t, "the message", p.feed(stdin).SystemMessage, cause)
	}
	r := p.feed(p.event("SessionStart", "s", object{}), "--bogus", "value")
	has(t, "the reply", r.SystemMessage+r.context(), "unknown flag --bogus", "Never push to main")
	if allText(t, p.Path("memory")) != before {
		t.Error("the memory changed")
	}
	out, _ := p.Command(binary, "doctor").Output()
	has(t, "doctor's report", string(out), "hook fault", "unknown flag --bogus")
}

func TestAFaultIsToldOnceASession(t *testing.T) {
	p := newMemory(t)
	p.Write("memory/heed.toml", "[budget\n")
	r := p.start("s")
	has(t, "the reply", r.SystemMessage+r.context(), "memory/heed.toml:", "Never push to main")
	if again := p.prompt("s", "ok").SystemMessage; again != "" {
		t.Errorf("told again: %s", again)
	}
}

func TestStdinThatNeverCloses(t *testing.T) {
	p := newMemory(t)
	read, write, err := os.Pipe()
	must(t, err)
	defer func() { must(t, write.Close()) }()
	hook := p.Command(binary)
	hook.Stdin = read
	r, err := answer(hook)
	must(t, err)
	has(t, "the message", r.SystemMessage, "stdin did not end")
}

func TestDecisionWaitsOutALockHeldForEver(t *testing.T) {
	p := newMemory(t)
	unlock, err := disk.Lock(p.Path("memory"), time.Minute)
	must(t, err)
	has(t, "the message", p.feed(p.decision("s", "Poll instead")).SystemMessage, "lock", "waits in the journal")
	has(t, "the briefing", p.start("s").context(), "Never push to main")
	unlock()
	has(t, "the next briefing", p.start("s2").context(), "Poll instead")
}

// unprivileged returns a command that file permissions apply to, which they do not to root.
func (p *project) unprivileged(command *exec.Cmd) *exec.Cmd {
	if os.Geteuid() == 0 {
		const nobody = 65534
		root := filepath.Dir(p.Dir)
		must(p.T, os.Chmod(filepath.Dir(root), 0o755))
		p.Run("chown", "-R", fmt.Sprint(nobody), root)
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	}
	return command
}

func (p *project) feedUnprivileged(stdin string) reply {
	r, err := answer(p.unprivileged(p.hookCommand(stdin)))
	must(p.T, err)
	return r
}

func TestReadOnlyAndUnreadableMemory(t *testing.T) {
	p := newMemory(t)
	p.Heed("learn", "Staging is on port 8443")
	p.Run("chmod", "-R", "a-w", "memory")
	t.Cleanup(func() { p.Run("chmod", "-R", "u+rw", "memory") })
	message := p.feedUnprivileged(p.decision("s", "Poll instead")).SystemMessage
	has(t, "the message", message, "memory/decision-log.md", "permission denied")
	out, err := p.unprivileged(p.Command(binary, "correct", "Use pnpm")).CombinedOutput()
	has(t, "the error", fmt.Sprint(string(out), err),
		"memory/corrections.md", "permission denied", "hint: ", "exit status 1")

	p.Run("chmod", "-R", "u+w", "memory")
	p.Run("chmod", "0", "memory/knowledge-base.md")
	r := p.feedUnprivileged(p.event("SessionStart", "s2", object{}))
	has(t, "the reply", r.SystemMessage+r.context(),
		"memory/knowledge-base.md: permission denied", "Never push to main", "Poll instead")
}

func TestWithoutAHome(t *testing.T) {
	for name, home := range map[string]string{"unset": "", "missing": "/dev/null/home", "read-only": "home"} {
		t.Run(name, func(t *testing.T) {
			p := newMemory(t)
			must(t, os.RemoveAll(p.Path(".git"))) // or the journal would be there
			must(t, os.Mkdir(p.Home+"/home", 0o500))
			if name == "read-only" {
				home = filepath.Join(p.Home, home)
			}
			p = p.with("HOME=" + home)
			r := p.feedUnprivileged(p.event("SessionStart", "s", object{}))
			has(t, "the reply", r.SystemMessage+r.context(), "Never push to main", "cannot keep the journal")
			push := object{"tool_name": "Bash", "tool_input": object{"command": "git push origin"}}
			r = p.feedUnprivileged(p.event("PreToolUse", "s", push))
			has(t, "the denial", r.HookSpecificOutput.PermissionDecisionReason, "Never push to main")
			p.feedUnprivileged(p.decision("s", "Poll instead"))
			must(t, p.unprivileged(p.Command(binary, "correct", "Use pnpm")).Run())
			has(t, "the memory", p.Read("memory/*.md"), "Poll instead", "Use pnpm")
		})
	}
}

// A limit on file size fails a write half way, as a full disk does.
func TestFullDiskTearsNothing(t *testing.T) {
	p := newMemory(t)
	for _, name := range []string{"decision-log.md", "corrections.md"} {
		text := p.Read("memory/"+name) + "- 2020-01-01: "
		p.Write("memory/"+name, text+strings.Repeat("x", 8192-20-len(text))+"\n")
	}
	p.start("s")
	before := allText(t, p.Path("memory"))
	limited := func(blocks int, args ...string) *exec.Cmd {
		script := fmt.Sprintf(`trap '' XFSZ; ulimit -f %d; exec heed "$@"`, blocks)
		return p.Command("bash", append([]string{"-c", script, "bash"}, args...)...)
	}
	hook := limited(8)
	hook.Stdin = strings.NewReader(p.decision("s", "Poll instead of using a queue"))
	r, err := answer(hook)
	must(t, err)
	has(t, "the message", r.SystemMessage, "memory/decision-log.md: cannot write")
	commands := []*exec.Cmd{limited(8, "correct", "Use pnpm, not npm"), limited(4, "correct", "Never push to main")}
	for _, command := range commands {
		out, err := command.CombinedOutput()
		has(t, "the error", fmt.Sprint(string(out), err), "memory/corrections.md: cannot write", "exit status 1")
	}
	if after := allText(t, p.Path("memory")); after != before {
		t.Errorf("the memory changed:\n%s", after)
	}
	has(t, "the next briefing", p.start("s2").context(), "Poll instead of using a queue")
}

func TestOneFilePastALimitCostsOnlyItself(t *testing.T) {
	for cause, spoil := range map[string]func(p *project){
		"larger than the limit of 32 MB": func(p *project) {
			p.Write("memory/huge.md", "")
			must(p.T, os.Truncate(p.Path("memory/huge.md"), 1<<40))
		},
		"limit of 500,000 lines": func(p *project) {
			p.Write("memory/lines.md", strings.Repeat("- a\n", 7_000_000))
		},
		"deeper than the limit of 8 folders": func(p *project) {
			p.Write("memory/"+strings.Repeat("a/", 40)+"deep.md", "- Deep")
		},
		"nest more than 32 deep": func(p *project) {
			p.Write("memory/nested.md", strings.Repeat("> - ", 100_000)+"Deep")
		},
		"looks binary": func(p *project) {
			p.Write("memory/blob.md", strings.Repeat("\x00\x01", 1000))
		},
		"larger than the limit of 64 KB": func(p *project) {
			p.Write("memory/heed.toml", "always = "+strings.Repeat("[", 1<<20))
		},
		"more than the limit of 50000 files": func(p *project) {
			p.Write("memory/many/0", "")
			for i := range 50_001 {
				must(p.T, os.Link(p.Path("memory/many/0"), p.Path(fmt.Sprint("memory/many/", i+1, ".md"))))
			}
		},
	} {
		t.Run(cause, func(t *testing.T) {
			p := newMemory(t)
			spoil(p)
			r := p.start("s")
			has(t, "the reply", r.SystemMessage+r.context(), cause, "Never push to main")
		})
	}
}

// Whether the files are read in time depends on the machine. The rest is there either way.
func TestLargeFilesWithNoCacheDoNotCostTheRest(t *testing.T) {
	p := openProject(t)
	p.Write("memory/corrections.md", "- Never push to main\n")
	var text strings.Builder
	for i := range 490_000 {
		fmt.Fprintf(&text, "- word%x and other%[1]x with more%[1]x than last%[1]x\n", i)
	}
	p.Write("memory/large.md", text.String())
	has(t, "the briefing", p.start("s").context(), "Never push to main")
}
