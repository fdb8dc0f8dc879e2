// Package config reads heed.toml and the user's config file.
package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/internal/problem"
)

// maxSize keeps a hostile file from holding up the parser.
const maxSize = 64 << 10

// Config is every setting. docs/settings.md describes them.
type Config struct {
	Always    []string  `toml:"always"`
	Budget    Budget    `toml:"budget"`
	Capture   []Capture `toml:"capture"`
	DailyLog  bool      `toml:"daily_log"`
	CoreLimit int       `toml:"core_limit"`
	Review    Review    `toml:"review"`
	// CommitMessage is for a repository whose hooks refuse heed's own.
	CommitMessage string `toml:"commit_message"`
	// Files gives the roles of memory files elsewhere in the project, by their paths.
	Files map[string]string `toml:"files"`

	// Dir and AutoCommit reach outside the project, so only the user sets them.
	Dir        string `toml:"dir"`
	AutoCommit string `toml:"auto_commit"`
}

// Budget holds the token limits.
type Budget struct {
	Start    int `toml:"start"`
	Prompt   int `toml:"prompt"`
	Subagent int `toml:"subagent"`
	// Subagents overrides Subagent by agent type.
	Subagents map[string]int `toml:"subagents"`
}

// For returns the budget of a subagent of the given type.
func (b Budget) For(agentType string) int {
	if n, ok := b.Subagents[agentType]; ok {
		return n
	}
	for name, n := range b.Subagents {
		if strings.EqualFold(name, agentType) {
			return n
		}
	}
	return b.Subagent
}

// Capture is an operator's rule for what is a decision.
type Capture struct {
	Match string `toml:"match"`
	Line  string `toml:"line"`
}

// Review holds the thresholds of `heed review`.
type Review struct {
	StaleDays    int `toml:"stale_days"`
	PromoteAfter int `toml:"promote_after"`
	FileTokens   int `toml:"file_tokens"`
}

// The values of AutoCommit.
const (
	Commit = "commit"
	Push   = "push"
)

// Default returns the settings of a memory with no heed.toml.
func Default() Config {
	return Config{
		Budget: Budget{Start: 1500, Prompt: 500, Subagent: 600},
		Review: Review{StaleDays: 60, PromoteAfter: 5, FileTokens: 3000},
	}
}

// ApplyProject is [Config.Apply] for a repository's file, which is untrusted.
func (c *Config) ApplyProject(path, text string) []error {
	dir, autoCommit := c.Dir, c.AutoCommit
	problems := c.Apply(path, text)
	if c.Dir != dir || c.AutoCommit != autoCommit {
		problems = append(problems, problem.At(path, 0, "set them in your own config file or environment",
			"dir and auto_commit are ignored in a project's settings").AsMinor())
	}
	c.Dir, c.AutoCommit = dir, autoCommit
	return problems
}

// Apply lays a file's settings over c. A file that does not parse changes
// nothing; an unknown key costs only itself.
func (c *Config) Apply(path, text string) []error {
	if text == "" {
		return nil
	}
	const fallback = "the file's settings are not used until it is mended"
	if len(text) > maxSize || strings.Count(text, "[")+strings.Count(text, "{")+strings.Count(text, ".") > 4000 {
		limit := disk.Bytes(maxSize) + " or 4,000 keys and brackets"
		return []error{problem.At(path, 0, fallback, "larger than the limit of "+limit)}
	}
	next := *c
	next.Always, next.Capture = nil, nil
	meta, err := toml.Decode(text, &next)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return []error{problem.At(path, syntax.Position.Line, fallback, syntax.Message)}
	}
	if err == nil {
		err = next.check()
	}
	if err != nil {
		return []error{problem.At(path, 0, fallback, strings.TrimPrefix(err.Error(), "toml: "))}
	}
	if next.Always == nil {
		next.Always = c.Always
	}
	next.Capture = slices.Concat(c.Capture, next.Capture)
	*c = next

	var problems []error
	table := "\x00"
	for _, key := range meta.Undecoded() {
		if name := key.String(); !strings.HasPrefix(name, table) {
			table = name + "."
			problems = append(problems, unknownKey(path, text, key))
		}
	}
	return problems
}

func (c *Config) check() error {
	least := min(c.Budget.Start, c.Budget.Prompt, c.Budget.Subagent, c.CoreLimit)
	for _, n := range c.Budget.Subagents {
		least = min(least, n)
	}
	switch {
	case least < 0:
		return errors.New("a budget or core_limit is negative")
	case min(c.Review.StaleDays, c.Review.PromoteAfter, c.Review.FileTokens) < 1:
		return errors.New("a setting under [review] is less than 1")
	}
	return CheckAutoCommit(c.AutoCommit)
}

// CheckAutoCommit reports a value that is not one of AutoCommit's.
func CheckAutoCommit(value string) error {
	if value != "" && value != "off" && value != Commit && value != Push {
		return fmt.Errorf(`auto_commit is %q, not "off", "commit" or "push"`, value)
	}
	return nil
}

func unknownKey(path, text string, key toml.Key) error {
	known := []string{
		"always", "budget", "budget.start", "budget.prompt", "budget.subagent", "budget.subagents",
		"capture", "capture.match", "capture.line", "daily_log", "core_limit", "files", "dir", "auto_commit",
		"commit_message", "review", "review.stale_days", "review.promote_after", "review.file_tokens",
	}
	last := key[len(key)-1]
	message := fmt.Sprintf("unknown key %q", key.String())
	near := plain.Nearest(key.String(), known)
	for _, name := range known {
		if name == last || strings.HasSuffix(name, "."+last) { // right key, wrong table
			near = name
		}
	}
	if near != "" {
		message += fmt.Sprintf("; did you mean %q?", near)
	}
	line := 1 + slices.IndexFunc(strings.Split(text, "\n"), func(line string) bool {
		return strings.HasPrefix(strings.TrimLeft(line, " \t["), last)
	})
	const hint = "docs/settings.md lists the keys; top-level keys go above the first [table]"
	return problem.At(path, line, hint, message).AsMinor()
}
