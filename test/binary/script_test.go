//go:build unix

package binary

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"heed/test/rig"
)

// TestScripts runs each script in a new repository with a scratch home. In
// its files and their names, @N@ is the date N days ago. The scripts' own
// commands play the client, in the session $SESSION and the subagent $SUBAGENT:
//
//	hook EVENT [path=text|path:=json]...   sends an event
//	start [SOURCE], prompt TEXT            send SessionStart and UserPromptSubmit
//	bash COMMAND                           runs it as an agent, between its two events
//	write FILE FROM                        writes a file as the Write tool does
//	id VARIABLE QUERY [FLAG]...            looks up the best match's id
//	fill FILE N TEMPLATE                   appends N lines, with # for their number
//
// A reply goes to stdout: its context, then "deny:", "continue:" and "message:" lines.
func TestScripts(t *testing.T) {
	rig.WatchSource()
	source, err := filepath.Abs(rig.Checkout)
	must(t, err)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			home := t.TempDir()
			env.Vars = append(env.Vars, environment(home)...)
			env.Vars = append(env.Vars, "SOURCE="+source, "SESSION=s1", "TODAY="+daysAgo(0), "TMPDIR="+t.TempDir())
			(&rig.Project{T: t, Dir: env.WorkDir, Home: home, Env: env.Vars}).InitGit()
			return fillInDates(env.WorkDir)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"hook": func(ts *testscript.TestScript, _ bool, args []string) { send(ts, args[0], fields(ts, args[1:])) },
			"start": func(ts *testscript.TestScript, _ bool, args []string) {
				send(ts, "SessionStart", object{"source": cmp.Or(strings.Join(args, ""), "startup")})
			},
			"prompt": func(ts *testscript.TestScript, _ bool, args []string) {
				send(ts, "UserPromptSubmit", object{"prompt": args[0]})
			},
			"bash": bashTool, "write": writeTool, "id": lookUp, "fill": fill,
		},
	})
}

var datePlaceholder = regexp.MustCompile(`@-?\d+@`)

func withDates(text string) string {
	return datePlaceholder.ReplaceAllStringFunc(text, func(found string) string {
		n, _ := strconv.Atoi(strings.Trim(found, "@"))
		return daysAgo(n)
	})
}

func fillInDates(dir string) error {
	return filepath.WalkDir(dir, func(path string, item os.DirEntry, err error) error {
		if err != nil || item.IsDir() {
			return err
		}
		text, err := os.ReadFile(path)
		return cmp.Or(err, os.WriteFile(path, []byte(withDates(string(text))), 0o644), os.Rename(path, withDates(path)))
	})
}

func fields(ts *testscript.TestScript, args []string) object {
	event := object{}
	for _, arg := range args {
		path, text, _ := strings.Cut(arg, "=")
		var value any = strings.ReplaceAll(text, `\n`, "\n")
		if trimmed, ok := strings.CutSuffix(path, ":"); ok {
			path = trimmed
			ts.Check(json.Unmarshal([]byte(text), &value))
		}
		into := event
		if outer, inner, ok := strings.Cut(path, "."); ok {
			if event[outer] == nil {
				event[outer] = object{}
			}
			into, path = event[outer].(object), inner
		}
		into[path] = value
	}
	return event
}

func command(ts *testscript.TestScript, program string, args ...string) *exec.Cmd {
	c := exec.Command(program, args...)
	c.Dir, c.Env = ts.MkAbs("."), environment(ts.Getenv("HOME"))
	const variables = "HEED_AGENT HEED_TASK HEED_BUDGET HEED_DIR HEED_DISABLE HEED_AUTO_COMMIT " +
		"CLAUDE_PROJECT_DIR CLAUDE_ENV_FILE"
	for _, name := range strings.Fields(variables) {
		c.Env = append(c.Env, name+"="+ts.Getenv(name))
	}
	return c
}

func send(ts *testscript.TestScript, name string, event object) reply {
	defaults := object{"hook_event_name": name, "session_id": ts.Getenv("SESSION"), "cwd": ts.MkAbs(".")}
	if id, agentType, ok := strings.Cut(ts.Getenv("SUBAGENT"), ":"); ok {
		defaults["agent_id"], defaults["agent_type"] = id, agentType
	}
	for key, value := range defaults {
		if event[key] == nil {
			event[key] = value
		}
	}
	hook := command(ts, binary)
	hook.Stdin = strings.NewReader(encode(event))
	r, err := answer(hook)
	ts.Check(err)
	out := ts.Stdout()
	for _, part := range []struct{ label, text string }{
		{"", r.context()}, {"deny: ", r.HookSpecificOutput.PermissionDecisionReason},
		{"continue: ", r.Reason}, {"message: ", r.SystemMessage},
	} {
		if part.text != "" {
			_, _ = fmt.Fprintln(out, part.label+part.text)
		}
	}
	return r
}

var calls atomic.Int64

// permitted sends PreToolUse, and returns the call unless it is denied.
func permitted(ts *testscript.TestScript, tool string, input object) object {
	call := object{"tool_name": tool, "tool_input": input, "tool_use_id": fmt.Sprint("call-", calls.Add(1))}
	if send(ts, "PreToolUse", call).HookSpecificOutput.PermissionDecision == "deny" {
		return nil
	}
	delete(call, "hook_event_name")
	return call
}

func bashTool(ts *testscript.TestScript, neg bool, args []string) {
	call := permitted(ts, "Bash", object{"command": args[0]})
	if call == nil {
		return
	}
	script := args[0]
	if file := ts.Getenv("CLAUDE_ENV_FILE"); file != "" {
		script = ts.ReadFile(file) + script
	}
	shell := command(ts, "bash", "-c", script)
	shell.Env = append(shell.Env, "CLAUDECODE=1", "CLAUDE_CODE_SESSION_ID="+ts.Getenv("SESSION"), "CLAUDE_PROJECT_DIR=")
	out, err := shell.CombinedOutput()
	_, _ = ts.Stdout().Write(out)
	if (err != nil) != neg {
		ts.Fatalf("the command's error is %v: %s", err, out)
	}
	if err != nil {
		call["error"] = "Exit code 1\n" + string(out)
		send(ts, "PostToolUseFailure", call)
		return
	}
	call["tool_response"] = object{"stdout": string(out)}
	send(ts, "PostToolUse", call)
}

func writeTool(ts *testscript.TestScript, _ bool, args []string) {
	path, content := ts.MkAbs(args[0]), ts.ReadFile(args[1])
	call := permitted(ts, "Write", object{"file_path": path, "content": content})
	if call == nil {
		return
	}
	call["tool_response"] = object{"type": "create", "filePath": path, "content": content, "originalFile": nil}
	if old, err := os.ReadFile(path); err == nil {
		call["tool_response"] = object{
			"type": "update", "filePath": path, "content": content, "originalFile": string(old),
		}
	}
	ts.Check(cmp.Or(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)))
	send(ts, "PostToolUse", call)
}

func lookUp(ts *testscript.TestScript, _ bool, args []string) {
	out, err := command(ts, binary, slices.Concat([]string{"search", "--json"}, args[1:])...).Output()
	var results []struct{ ID string }
	if ts.Check(cmp.Or(err, json.Unmarshal(out, &results))); len(results) == 0 {
		ts.Fatalf("nothing matches %q", args[1])
	}
	ts.Setenv(args[0], results[0].ID)
}

func fill(ts *testscript.TestScript, _ bool, args []string) {
	path := ts.MkAbs(withDates(args[0]))
	text, _ := os.ReadFile(path)
	n, err := strconv.Atoi(args[1])
	for i := range n {
		text = append(text, withDates(strings.ReplaceAll(args[2], "#", strconv.Itoa(i+1)))+"\n"...)
	}
	ts.Check(cmp.Or(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, text, 0o644)))
}
