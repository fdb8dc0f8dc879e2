// Package client tests heed inside the real clients: Claude Code, Codex, Copilot
// CLI, Gemini CLI and OpenCode. What must hold in all of them is in one table,
// in scenarios_test.go.
//
// A client talks to a scripted API on loopback, with a made-up key, a scratch
// home and a clean environment, in a private network namespace where the system
// allows one. No model takes part: the tests show what would reach a model, and
// what the client does with heed's replies.
//
// "make client" installs the pinned clients. Without them the tests are skipped,
// unless CI is "true", when they fail.
package client
