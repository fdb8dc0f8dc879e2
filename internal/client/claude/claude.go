// Package claude is the adapter for Claude Code.
package claude

import (
	"os"
	"strings"

	"heed/internal/client/wire"
	"heed/internal/disk"
	"heed/internal/problem"
)

// Client is Claude Code.
type Client struct{}

// launchVariable names the launch directory. Only hooks have it.
const launchVariable = "CLAUDE_PROJECT_DIR"

// Name returns the client's command.
func (Client) Name() string { return "claude" }

// Title returns what people call the client.
func (Client) Title() string { return "Claude Code" }

// Sent reports true: other clients imitate this one, so it is asked last.
func (Client) Sent(*wire.Message) bool { return true }

// Session reports whether this process is a command of the client's agent, and in which session.
func (Client) Session() (id string, inside bool) {
	return os.Getenv("CLAUDE_CODE_SESSION_ID"), os.Getenv("CLAUDECODE") != ""
}

// Launch returns where the session was launched, if the environment says.
func (Client) Launch() string { return os.Getenv(launchVariable) }

// Export has the client run lines of shell before each of the agent's commands.
func (Client) Export(lines string) error {
	file := os.Getenv("CLAUDE_ENV_FILE")
	if file == "" {
		return nil
	}
	old, _ := disk.Read(file, 1<<20)
	if strings.HasSuffix(old, lines) {
		return nil
	}
	if old != "" && !strings.HasSuffix(old, "\n") {
		lines = "\n" + lines
	}
	if err := disk.Append(file, lines); err != nil {
		return problem.In(file, "the agent's commands may not find heed or its memory", err)
	}
	return nil
}
