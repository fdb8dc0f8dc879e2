//go:build unix

package client

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"heed/test/rig"
)

// A script is one session: what the person types and what the model replies.
type script struct {
	prompts []string
	// turns are the main thread's. Once they run out, the model says "Done.".
	turns []turn
	// subagents holds the turns of each subagent, by its task.
	subagents map[string][]turn
	// dir is the launch directory, within the project.
	dir       string
	args, env []string
	// resume continues the last session, and unapproved withholds the person's
	// approval of the project's hooks. Neither is for Claude Code.
	resume, unapproved bool
}

// ask is a session of one prompt.
func ask(prompt string, turns ...turn) script { return script{prompts: []string{prompt}, turns: turns} }

// with scripts the subagent that is given task.
func (s script) with(task string, turns ...turn) script {
	s.subagents = map[string][]turn{task: turns}
	return s
}

// A session is the record of a script that has been played.
type session struct {
	t   *testing.T
	api *api
	id  string
	// skills are those that the client offers.
	skills []string
	hooks  []hookRun
	// asked lists the calls for which the client wanted the person's permission.
	asked []call
	// printed is the output of a client other than Claude Code.
	printed string
}

type hookRun struct {
	Name     string `json:"hook_name"`
	Stdout   string
	Stderr   string
	Outcome  string
	ExitCode int `json:"exit_code"`
}

// An output is a line of the client's stream.
type output struct {
	hookRun
	Type, Subtype string
	Session       string `json:"session_id"`
	Skills        []string
	RequestID     string `json:"request_id"`
	Request       struct {
		Subtype string
		CallID  string `json:"tool_use_id"`
	}
}

// play runs the client in print mode until the script's prompts are answered.
// A hook that fails, or writes to stderr, fails the test.
func (m *machine) play(script script) *session {
	m.T.Helper()
	s := &session{t: m.T, api: newAPI(script)}
	server := httptest.NewServer(s.api)
	defer server.Close()
	ctx, cancel := context.WithTimeout(m.T.Context(), rig.Patience)
	defer cancel()

	client := exec.CommandContext(ctx, m.client, append([]string{
		"--print", "--verbose", "--include-hook-events", "--permission-prompt-tool=stdio",
		"--input-format=stream-json", "--output-format=stream-json",
	}, script.args...)...)
	client.Dir = m.Path(script.dir)
	client.Env = slices.Concat(m.Env, script.env, []string{"ANTHROPIC_BASE_URL=" + server.URL})
	client.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	client.Cancel = func() error { return syscall.Kill(-client.Process.Pid, syscall.SIGKILL) }
	var stderr bytes.Buffer
	client.Stderr = &stderr
	stdin, err := client.StdinPipe()
	must(m.T, err)
	stdout, err := client.StdoutPipe()
	must(m.T, err)
	must(m.T, client.Start())

	err = s.converse(stdin, stdout, script.prompts)
	if err != nil {
		cancel()
	}
	err = cmp.Or(err, client.Wait())
	if err != nil {
		m.T.Fatalf("the client: %v\n%s", err, &stderr)
	}
	// SessionEnd comes after the stream has closed, and reports its failure here.
	lacks(m.T, "the client's stderr", stderr.String(), "hook")
	for _, hook := range s.hooks {
		if hook.Outcome != "success" || hook.ExitCode != 0 || hook.Stderr != "" {
			m.T.Errorf("a hook failed: %+v", hook)
		}
	}
	return s
}

// converse types each prompt when the one before is answered, and answers
// permission requests as the script says.
func (s *session) converse(stdin io.WriteCloser, stdout io.Reader, prompts []string) error {
	in, out := json.NewEncoder(stdin), json.NewDecoder(stdout)
	nextPrompt := func() error {
		if len(prompts) == 0 {
			return stdin.Close()
		}
		prompt := prompts[0]
		prompts = prompts[1:]
		return in.Encode(object{"type": "user", "message": object{"role": "user", "content": prompt}})
	}
	err := nextPrompt()
	for err == nil && out.More() {
		var line output
		err = out.Decode(&line)
		switch {
		case line.Type == "result":
			err = nextPrompt()
		case line.Subtype == "init":
			s.id, s.skills = line.Session, line.Skills
		case line.Subtype == "hook_response":
			s.hooks = append(s.hooks, line.hookRun)
		case line.Request.Subtype == "can_use_tool":
			c := s.api.issued(line.Request.CallID)
			s.asked = append(s.asked, c)
			err = in.Encode(object{"type": "control_response", "response": object{
				"subtype": "success", "request_id": line.RequestID, "response": c.permission(),
			}})
		}
	}
	return err
}

func (c call) permission() object {
	if !c.allowed {
		return object{"behavior": "deny", "message": "Refused."}
	}
	input := maps.Clone(c.input)
	if c.answers != nil {
		input["answers"] = c.answers
	}
	return object{"behavior": "allow", "updatedInput": input}
}

// requests returns what the model was sent in a conversation, and ends the test
// unless that took exactly want turns.
func (s *session) requests(conversation string, want int) []request {
	s.t.Helper()
	requests := s.api.received(conversation)
	if len(requests) != want {
		s.t.Fatalf("conversation %q took %d turns, want %d: %+v\n%s",
			conversation, len(requests), want, s.hooks, s.printed)
	}
	return requests
}

// briefing returns what heed put into the first request.
func (s *session) briefing() string {
	s.t.Helper()
	requests := s.api.received(mainThread)
	if len(requests) == 0 {
		s.t.Fatalf("the model got no request; hooks: %+v", s.hooks)
	}
	return requests[0].memory()
}

// ran returns how often a hook such as "PreToolUse:Read" was started.
func (s *session) ran(name string) int {
	n := 0
	for _, hook := range s.hooks {
		if hook.Name == name {
			n++
		}
	}
	return n
}

// notices returns the lines that hooks showed to the person.
func (s *session) notices() string {
	var lines []string
	for _, hook := range s.hooks {
		var reply struct{ SystemMessage string }
		if json.Unmarshal([]byte(hook.Stdout), &reply) == nil && reply.SystemMessage != "" {
			lines = append(lines, reply.SystemMessage)
		}
	}
	return strings.Join(lines, "\n")
}

func (s *session) askedNothing() {
	s.t.Helper()
	if len(s.asked) > 0 {
		s.t.Errorf("the person was asked to permit %+v", s.asked)
	}
}
