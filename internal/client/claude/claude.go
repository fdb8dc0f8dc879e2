// Package claude is the adapter for Claude Code.
package claude

import "os"

// Client is Claude Code.
type Client struct{}

// launchVariable names the launch directory. Only hooks have it.
const launchVariable = "CLAUDE_PROJECT_DIR"

// Sent reports true: other clients imitate this one, so it is asked last.
func (Client) Sent(string) bool { return true }

// Session reports whether this process is a command of the client's agent, and in which session.
func (Client) Session() (id string, inside bool) {
	return os.Getenv("CLAUDE_CODE_SESSION_ID"), os.Getenv("CLAUDECODE") != ""
}

// Launch returns where the session was launched, if the environment says.
func (Client) Launch() string { return os.Getenv(launchVariable) }
