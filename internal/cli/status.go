package cli

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"heed/internal/plain"
	"heed/internal/review"
	"heed/internal/store"
	"heed/pkg/budget"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

const (
	// topLevel names the scope of the files that are in no agent's folder.
	topLevel = "(top level)"
	// screenful is how many rows status lists before it sums files up.
	screenful = 36
)

func (a *app) status() *cobra.Command {
	var everyFile bool
	c := &cobra.Command{
		Use: "status", Short: "Show how each file was read, and how each agent is doing", Args: takes(),
		Example: "heed status\nheed status --agent pricing --files",
		RunE: a.reading(func(s *store.Store, _ []string) error {
			a.showStatus(s, everyFile)
			a.showModel(s)
			return nil
		}),
	}
	c.Flags().BoolVar(&everyFile, "files", false, "list every file, however many there are")
	return c
}

// A tally is what one file, or several, hold.
type tally struct {
	name, scope              string
	role                     entry.Kind
	files                    int
	entries, archived, aside int
	tokens                   int
	first, last              entry.Date
	written                  time.Time
}

func tallyOf(doc *memory.Document) *tally {
	f := doc.File
	t := &tally{name: f.Path, scope: f.Scope, role: shownKind(doc.Role, f.Archived), files: 1}
	t.aside, t.tokens = len(doc.Aside), new(budget.Counter).Tokens(doc.Text)
	if f.Carried {
		t.name += " (from other branches)"
	}
	seen := make(map[entry.ID]bool, len(doc.Entries))
	for i := range doc.Entries {
		e := &doc.Entries[i]
		switch {
		case seen[e.ID]:
		case e.Archived:
			t.archived++
		default:
			t.entries++
		}
		seen[e.ID] = true
		if e.Date != 0 {
			t.first, t.last = min(cmp.Or(t.first, e.Date), e.Date), max(t.last, e.Date)
		}
	}
	if len(doc.Entries) > 0 && !f.Carried {
		t.written = time.Unix(0, f.Stamp.Modified)
	}
	return t
}

func (t *tally) add(other *tally) {
	t.files += other.files
	t.entries += other.entries
	t.archived += other.archived
	t.aside += other.aside
	t.tokens += other.tokens
	t.first, t.last = min(cmp.Or(t.first, other.first), cmp.Or(other.first, t.first)), max(t.last, other.last)
	if other.written.After(t.written) {
		t.written = other.written
	}
}

func (t *tally) row() []string {
	name, entries, dates := t.name, plain.Number(t.entries), t.first.String()
	if t.files > 1 {
		name = path.Dir(name) + "/ (" + plain.Count(t.files, "file") + ")"
	}
	if t.role == entry.Archive {
		entries = plain.Number(t.archived)
	} else if t.archived > 0 {
		entries += " (+" + plain.Number(t.archived) + " archived)"
	}
	if t.aside > 0 {
		entries += " (+" + plain.Number(t.aside) + " set aside)"
	}
	if t.last != t.first {
		dates += " to " + t.last.String()
	}
	whose := cmp.Or(t.scope, "everyone")
	return []string{name, t.role.String(), whose, entries, plain.Number(t.tokens), cmp.Or(dates, "undated")}
}

func (a *app) showStatus(s *store.Store, everyFile bool) {
	docs := s.View.Documents(s.Project.Reach(), a.progress)
	files := make([]*tally, len(docs))
	memory.Parallel(len(docs), func(i int) { files[i] = tallyOf(docs[i]) })
	scopes := map[string]*tally{}
	for i, t := range files {
		scopes[t.scope] = cmp.Or(scopes[t.scope], &tally{})
		scopes[t.scope].add(t)
		for _, p := range docs[i].AllProblems() {
			s.Project.Fault(p.AsMinor())
		}
	}
	briefings, usage := s.View.Briefings(), review.ReadUsage(s.Project)

	listed := files
	if !everyFile && len(files)+len(briefings) > screenful {
		listed = sumUp(files, len(briefings) > 1)
	}
	a.line("%s", a.paint(bold, s.Memory.Abs()))
	rows := [][]string{{"FILE", "ROLE", "WHOSE", "ENTRIES", "TOKENS", "DATES"}}
	for _, t := range listed {
		rows = append(rows, t.row())
	}
	if len(listed) > 0 {
		a.table(rows)
	}
	if slices.ContainsFunc(listed, func(t *tally) bool { return t.aside > 0 }) {
		a.line("%s", a.paint(faint, "Set aside: templates and notes on a file. They are searched, but never injected."))
	}
	if len(listed) < len(files) {
		a.line("%s", a.paint(faint, "--files lists all "+plain.Count(len(files), "file")+"."))
	}

	rows = [][]string{{"AGENT", "ENTRIES", "BRIEFING TOKENS", "NOTES WAITING", "LAST BRIEFED", "LAST WRITTEN"}}
	for _, name := range slices.Sorted(maps.Keys(briefings)) {
		own := cmp.Or(scopes[name], &tally{})
		tokens := plain.Number(briefings[name].Tokens) + " of " + plain.Number(s.Project.Config.Budget.Start)
		rows = append(rows, []string{
			cmp.Or(name, topLevel), plain.Number(own.entries), tokens,
			plain.Number(len(s.Notes().Waiting(name))), when(usage.Briefed[name]), when(own.written),
		})
	}
	a.line("")
	a.table(rows)
}

// sumUp makes one row of each role that has many files, and leaves a fleet's
// files to the table of agents.
func sumUp(files []*tally, fleet bool) (listed []*tally) {
	const many = 6
	type group struct {
		scope string
		role  entry.Kind
	}
	sizes, sums := map[group]int{}, map[group]*tally{}
	for _, t := range files {
		sizes[group{t.scope, t.role}]++
	}
	for _, t := range files {
		switch g := (group{t.scope, t.role}); {
		case fleet && entry.IsAgent(t.scope):
		case sums[g] != nil && sizes[g] >= many:
			sums[g].add(t)
		default:
			sums[g], listed = t, append(listed, t)
		}
	}
	return listed
}

func when(t time.Time) string {
	if t.IsZero() {
		return "never"
	}
	return t.Format("2006-01-02 15:04")
}
