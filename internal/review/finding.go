package review

import (
	"slices"
	"strconv"
	"strings"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/internal/shell"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// The kinds of finding, the most pressing first.
const (
	Unguarded  = "unguarded"
	Secret     = "secret"
	Unknown    = "unknown"
	Sync       = "sync"
	Conflict   = "conflict"
	Wide       = "wide"
	Clash      = "clash"
	Aside      = "aside"
	Proposal   = "proposal"
	Candidate  = "candidate"
	Unreviewed = "unreviewed"
	Pace       = "pace"
	Promote    = "promote"
	Expired    = "expired"
	Common     = "common"
	Oversized  = "oversized"
	Index      = "index"
	Duplicate  = "duplicate"
	Pattern    = "pattern"
	Lesson     = "lesson"
	Keep       = "keep"
	Neglected  = "neglected"
	Stale      = "stale"
)

func rank(kind string) int {
	return slices.Index([]string{
		Unguarded, Secret, Unknown, Sync, Conflict, Wide, Clash, Aside, Proposal, Candidate, Unreviewed, Pace,
		Promote, Expired, Common, Oversized, Index, Duplicate, Pattern, Lesson, Keep, Neglected, Stale,
	}, kind)
}

// A Finding is one thing to put right.
type Finding struct {
	Kind    string `json:"kind"`
	Agent   string `json:"agent"`
	ID      string `json:"id"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Summary string `json:"summary"`
	// Fix is the command that resolves it, for a shell.
	Fix string `json:"fix"`

	Evidence []string `json:"-"`
	// Key stays the same from one review to the next, so that it can be dismissed.
	Key string `json:"-"`
	// Repair is set if the fix needs no judgement and loses nothing.
	Repair *Repair `json:"-"`

	// weight orders findings of one kind.
	weight int
	// entry is the one that the finding is about, and other one that could be forgotten in its place.
	entry, other *entry.Entry
	// args are those of Fix, if that is a heed command.
	args []string
	// choices are set where the command alone does not say what can be done.
	choices []Choice
}

// Place returns where the finding is: a file and a line, or only the memory's folder.
func (r *Review) Place(f *Finding) string {
	if f.Path == r.Memory.Dir {
		return f.Path
	}
	return f.Path + ":" + strconv.Itoa(f.Line)
}

func key(kind string, parts ...string) string { return disk.Key(append(parts, kind)...) }

// about returns a finding about an entry.
func about(kind string, e *entry.Entry, summary string) *Finding {
	id := e.ID.String()
	return &Finding{
		Kind: kind, Agent: e.Scope, ID: id, Path: e.Path, Line: e.Line, Summary: summary, Key: key(kind, id), entry: e,
	}
}

// aboutFile returns a finding that a person resolves in an editor.
func aboutFile(kind string, file *memory.File, line int, summary string) *Finding {
	f := &Finding{Kind: kind, Agent: file.Scope, Path: file.Path, Line: line, Summary: summary}
	f.Key = key(kind, file.Path)
	return fixedByHand(f)
}

func fixedByHand(f *Finding) *Finding {
	f.Fix = "${EDITOR:-vi} +" + strconv.Itoa(max(f.Line, 1)) + " " + shell.Quote("./"+f.Path)
	return f
}

// fixedBy gives a finding its heed command.
func (r *Review) fixedBy(f *Finding, args ...string) *Finding {
	f.args, f.Fix = args, r.command(args...)
	return f
}

// fixedByRule is for a finding that calls for a new correction. A decision or a
// prompt is not worded as a rule, so the fix is the walk, which asks for the words.
// draft may be empty.
func (r *Review) fixedByRule(f *Finding, draft string) *Finding {
	flags := r.scopeFlags(f.Agent)
	f.Fix = r.command("review")
	f.choices = []Choice{{
		Key: 'w', Effect: "write a rule to save as a correction",
		Question: "The rule, in one sentence", Draft: draft, Rewords: true,
		Complete: func(rule string) []string { return slices.Concat([]string{"correct", asText(rule)}, flags) },
	}}
	return f
}

func (r *Review) command(args ...string) string {
	return shell.Quote(r.Project.Program) + " " + quoted(args)
}

func quoted(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = shell.Quote(arg)
	}
	return strings.Join(words, " ")
}

// scopeFlags returns the flags that make a command write to a scope.
func (r *Review) scopeFlags(scope string) []string {
	if _, known := r.Memory.Agent(scope); known {
		return []string{"--agent=" + scope}
	}
	if scope == entry.Shared {
		return []string{"--shared"}
	}
	return nil
}

// asText keeps a text from being read as a flag.
func asText(text string) string { return strings.TrimLeft(plain.Line(text), "- ") }

func quote(e *entry.Entry) string { return quoteText(e.Title()) }

func quoteText(text string) string {
	const shown = 120
	if strings.Contains(text, "\n") || strings.Contains(text, "\t") || strings.Contains(text, "  ") {
		text = plain.Line(plain.Clip(text, 4*shown))
	}
	return "“" + plain.Clip(text, shown) + "”"
}

func cite(e *entry.Entry) string { return e.Place() + " " + quote(e) }
