package claude

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Output returns what a shell command printed, whether or not it failed.
func (c *Call) Output() string {
	if c.Error != "" {
		return c.Error
	}
	if c.response.Type == gjson.String {
		return c.response.Str
	}
	stdout, stderr := c.response.Get("stdout").Str, c.response.Get("stderr").Str
	if stderr == "" {
		return stdout
	}
	return stdout + "\n" + stderr
}

// Succeeded reports whether the call ran to its end without an error. A
// command sent to the background has not.
func (c *Call) Succeeded() bool {
	if c.Error != "" {
		return false
	}
	if !c.RunsShell() {
		return !c.response.IsObject() || !c.response.Get("isError").Bool()
	}
	// The client counts some failures as success, such as a grep with no match.
	return c.Tool != "Monitor" && !c.response.Get("interrupted").Bool() && !c.response.Get("returnCodeInterpretation").Exists() &&
		!c.response.Get("backgroundTaskId").Exists() && !c.input.Get("run_in_background").Bool()
}

// Duration returns how long the call ran.
func (c *Call) Duration() time.Duration {
	return time.Duration(gjson.Get(c.event, "duration_ms").Int()) * time.Millisecond
}

// Commit returns the commit that the client saw a shell command make.
func (c *Call) Commit() (hash, branch string) {
	commit := c.response.Get("gitOperation.commit")
	return commit.Get("sha").Str, commit.Get("branch").Str
}

// Created reports whether a Write made a new file.
func (c *Call) Created() bool { return c.Tool == "Write" && c.response.Get("type").Str == "create" }

// Plan returns the plan that the user approved, if the call is that approval.
func (c *Call) Plan() string {
	if c.Tool != "ExitPlanMode" {
		return ""
	}
	return cmp.Or(c.response.Get("plan").Str, c.input.Get("plan").Str)
}

// An Answer is the user's reply to one question.
type Answer struct {
	Question, Text string
	// Description is that of the chosen option, if exactly one was chosen.
	Description string
}

// Answers returns the user's replies, if the call asked questions.
func (c *Call) Answers() []Answer {
	if c.Tool != "AskUserQuestion" {
		return nil
	}
	given := c.response.Get("answers")
	if !given.IsObject() {
		given = c.input.Get("answers")
	}
	var answers []Answer
	given.ForEach(func(question, reply gjson.Result) bool {
		a := Answer{Question: question.Str, Text: strings.Join(appendValues(nil, reply, 1), ", ")}
		for _, asked := range c.input.Get("questions").Array() {
			if asked.Get("question").Str != a.Question {
				continue
			}
			for _, option := range asked.Get("options").Array() {
				if option.Get("label").Str == a.Text {
					a.Description = option.Get("description").Str
				}
			}
		}
		answers = append(answers, a)
		return true
	})
	return answers
}

// MachinePrompt reports whether the client wrote a prompt, not the user.
func MachinePrompt(prompt string) bool {
	prompt = strings.TrimLeft(prompt, " \t\r\n")
	for _, opening := range [...]string{
		"<task-notification", "<system-reminder", "<command-", "<local-command-", "<bash-", "<teammate-message",
		"<user-prompt-submit-hook", "<channel ", "<tick>", "[Request interrupted", "[SYSTEM NOTIFICATION",
		"Stop hook feedback:", "Caveat: The messages below", "This session is being continued from a previous",
	} {
		if strings.HasPrefix(prompt, opening) {
			return true
		}
	}
	return false
}
