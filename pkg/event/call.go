package event

import "time"

// A CallKind is what a tool call does.
type CallKind uint8

// The kinds of call.
const (
	OtherCall CallKind = iota
	Shell
	Change
	Read
	Fetch
	MCP
	Subagent
	Skill
	// Question asks the person to choose. Plan asks them to approve a plan.
	Question
	Plan
)

// A Call is one use of a tool.
type Call struct {
	Kind CallKind
	// ID is empty where the client gives none.
	ID string
	// Tool is the tool's name as a rule spells it, such as Bash, Write or
	// mcp__shop__set_price, whatever the client calls it.
	Tool string
	// Input holds the tool's arguments. Event is the client's whole message,
	// which an operator's capture rule can quote.
	Input, Event JSON

	// Command is the script of a Shell call.
	Command string
	// RootVariable names the client's variable for the project's folder, which a script may use.
	RootVariable string
	// Files are what a Change does. One patch may touch several.
	Files []FileChange
	// Path is the file or folder that a call reads or lists.
	Path string
	// Pattern narrows a search or a listing to some of the files below Path.
	Pattern string
	// URL is the address of a Fetch.
	URL string
	// Name is the type of a Subagent, or the name of a Skill.
	Name string
	// Text is the task of a Subagent, or the text of a Plan.
	Text string

	// Result is empty until the call has run.
	Result Result
}

// A Status is how a call ended.
type Status uint8

// The ways in which a call ends.
const (
	// Unknown is the status of a call that has not run, or whose client does
	// not say how it ended.
	Unknown Status = iota
	Succeeded
	Failed
	// Unfinished calls were interrupted, or go on in the background.
	Unfinished
)

// A Result is what came of a call.
type Result struct {
	Status Status
	// Output is what a Shell call printed, whether or not it failed.
	Output   string
	Duration time.Duration
	// Commit and Branch name a commit that the client saw the call make.
	Commit, Branch string
	// Answers are the person's replies to a Question.
	Answers []Answer
}

// An Answer is the person's reply to one question.
type Answer struct {
	Question, Text string
	// Description is that of the chosen option, if exactly one was chosen.
	Description string
	// Typed is set if the person wrote the answer and chose no option.
	Typed bool
}

// Succeeded reports whether the call is known to have run to its end without an error.
func (c *Call) Succeeded() bool { return c.Result.Status == Succeeded }

// Paths returns the files that the call names for reading or changing.
func (c *Call) Paths() (paths []string) {
	if c.Path != "" {
		paths = append(paths, c.Path)
	}
	for _, f := range c.Files {
		paths = append(paths, f.Path)
	}
	return paths
}
