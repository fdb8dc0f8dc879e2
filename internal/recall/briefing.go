package recall

import (
	"cmp"
	"slices"
	"strings"

	"heed/internal/index"
	"heed/internal/search"
	"heed/internal/terms"
	"heed/pkg/budget"
	"heed/pkg/inject"
	"heed/pkg/memory/entry"
)

// A Briefing is the request for the start of a context.
type Briefing struct {
	Request
	// Agent is whose memory it is, or empty.
	Agent string
	// Task is what the context is for, if that is known. Place holds the words
	// of its branch and folder.
	Task  *search.Query
	Place string
	// Firings counts the sessions in which each correction's guard fired.
	Firings   map[entry.ID]int
	CoreLimit int
	// Subagent briefings hold corrections and what bears on the task, no more.
	Subagent bool
	// HoldRoom and Counter are as in [inject.Briefing].
	HoldRoom bool
	Counter  *budget.Counter
	// KeptSubjects, if set, returns what find does, and may remember it while the knowledge stays the same.
	KeptSubjects func(find func() []string) []string
	// Observe, if set, sees each entry that is considered.
	Observe func(*index.EntryMeta)
}

// Brief returns a briefing.
func Brief(b *Briefing) *inject.Injection {
	x, s := b.Index, b.survey()
	decisions := newestDecisions(x, &s.decisions)
	s.total[entry.Decision] = len(decisions)
	found := b.relevant(decisions)
	out := &inject.Briefing{
		Budget: b.Budget, Program: b.Program, Agent: b.Agent, Subagent: b.Subagent, CoreLimit: b.CoreLimit,
		HoldRoom: b.HoldRoom, Counter: b.Counter, Notes: b.Notes, Total: s.total, Decisions: b.read(decisions),
		Corrections: b.readEnough(b.rankCorrections(s, ofKind(found, entry.Correction))),
	}
	if b.Subagent {
		out.Relevant = b.read(ofKind(found, entry.Rule, entry.Decision, entry.Core, entry.Daily, entry.Knowledge))
	} else {
		b.addBackground(out, s, found)
	}
	b.order(out)
	return out.Inject()
}

// addBackground adds all but corrections and decisions.
func (b *Briefing) addBackground(out *inject.Briefing, s *survey, found []index.EntryMeta) {
	x := b.Index
	// The first rule of every file comes before the second of any.
	inFile := func(m index.EntryMeta) int { return m.Number - x.FileOf(m.Number).First }
	slices.SortStableFunc(s.rules, func(m, n index.EntryMeta) int { return inFile(m) - inFile(n) })
	out.Rules = b.readEnough(distinct(ofKind(found, entry.Rule), s.rules))

	slices.SortStableFunc(s.daily, func(m, n index.EntryMeta) int { return search.Newer(x, &m, &n) })
	oldLog := func(m index.EntryMeta) bool { return m.Kind == entry.Daily && !s.seen[m.ID] }
	found = slices.DeleteFunc(ofKind(found, entry.Core, entry.Daily, entry.Knowledge), oldLog)
	relevant := distinct(found, alternate(s.core, s.daily))
	out.Relevant = b.readEnough(relevant)
	if s.knowledgeBytes <= b.enough() {
		out.Rest = b.read(distinct(relevant, s.knowledge)[len(relevant):])
	}
	if b.KeptSubjects != nil {
		out.Subjects = b.KeptSubjects(b.subjects)
	} else {
		out.Subjects = b.subjects()
	}
	for i := range x.Files {
		file := &x.Files[i]
		if (file.Kind() == entry.Core || file.Kind() == entry.Rule) && !file.Archived && file.Count > 0 {
			out.Files = append(out.Files, b.readFile(file))
		}
	}
}

func (b *Briefing) readFile(file *index.File) inject.File {
	details := b.Index.Details(file)
	var list []index.EntryMeta
	if details.Body != "" {
		b.Index.Scan(file, func(m *index.EntryMeta) {
			if b.wanted(m) {
				list = append(list, *m)
			}
		})
	}
	return inject.File{
		Path: file.Path, Kind: file.Kind(), Order: file.First,
		Body: details.Body, Characters: details.Characters, Entries: b.read(list),
	}
}

// enough is twice the number of bytes that a briefing is likely to hold.
func (b *Briefing) enough() int { return min(10*b.Budget, 3*budget.MaxUnits) }

// cost is an entry's share of [Briefing.enough]. A huge one must not hide the others.
func (b *Briefing) cost(m *index.EntryMeta) int { return min(m.Bytes+10, b.Budget/2) }

// readEnough reads as much of a list as could be shown.
func (b *Briefing) readEnough(list []index.EntryMeta) []inject.Entry {
	n := 0
	for room := b.enough(); n < len(list) && room > 0; n++ {
		room -= b.cost(&list[n])
	}
	return b.read(list[:n])
}

// order has logs shown newest first, and everything else as it stands in its file.
func (b *Briefing) order(out *inject.Briefing) {
	lists := [][]inject.Entry{out.Corrections, out.Rules, out.Decisions, out.Relevant, out.Rest}
	for _, file := range out.Files {
		lists = append(lists, file.Entries)
	}
	type logged struct {
		meta  index.EntryMeta
		entry *inject.Entry
	}
	var logs []logged
	for _, list := range lists {
		for i := range list {
			e := &list[i]
			e.Order = e.Number
			if e.Kind == entry.Correction || e.Kind == entry.Decision || e.Kind == entry.Daily {
				logs = append(logs, logged{b.Index.Meta(e.Number), e})
			}
		}
	}
	slices.SortStableFunc(logs, func(m, n logged) int { return search.Newer(b.Index, &m.meta, &n.meta) })
	for i, l := range logs {
		l.entry.Order = i
	}
}

// count is how often a correction was given, confirmed or enforced.
func (b *Briefing) count(m *index.EntryMeta) int { return m.Confirmations + b.Firings[m.ID] }

// relevant returns what bears on the session. Each clue is ranked alone, so
// that the many words of recent decisions cannot drown the few of a task.
func (b *Briefing) relevant(decisions []index.EntryMeta) []index.EntryMeta {
	recent := &search.Query{RareOnly: true}
	for _, m := range decisions[:min(len(decisions), inject.FewDecisions)] {
		recent.Add(longestWords(b.Index.Entry(m.Number).Title()), 1, 0)
	}
	return distinct(b.find(b.Task, 40, 0.45), b.find(search.NewQuery(b.Place, 0), 15, 0.4), b.find(recent, 10, 0.9))
}

// longestWords returns the few words of a title that are likely to be its rarest.
// Common words would find nothing that is rare enough, at most of the cost.
func longestWords(title string) string {
	const most = 4
	var words []string
	for _, word := range terms.Words(title) {
		words = append(words, word)
	}
	slices.SortStableFunc(words, func(a, b string) int { return len(b) - len(a) })
	return strings.Join(words[:min(len(words), most)], " ")
}

// find returns the best entries for one clue, if they score as much as so many rare words.
func (b *Briefing) find(clue *search.Query, limit int, rareWords float32) (found []index.EntryMeta) {
	if clue == nil {
		return nil
	}
	ranking := search.Rank(b.Index, clue).Among(func(file *index.File) bool {
		return !file.Archived && (b.Subagent || file.Kind() != entry.Decision)
	})
	byWords := ranking.Above(ranking.Top(limit, b.Age, b.wanted), rareWords)
	byMeaning := b.Meaning.Related(clue, func(m *index.EntryMeta) bool {
		return b.wanted(m) && (b.Subagent || m.Kind != entry.Decision)
	})
	for _, hit := range append(byWords, byMeaning...) {
		found = append(found, hit.EntryMeta)
	}
	return found
}

// rankCorrections puts the pinned first, then the few newest, then the often
// confirmed and the relevant by turns, then the rest by age.
func (b *Briefing) rankCorrections(s *survey, relevant []index.EntryMeta) []index.EntryMeta {
	var newest []index.EntryMeta
	room := b.enough()
	for m := range s.corrections.Newest(b.Index) {
		newest = append(newest, m)
		room -= b.cost(&m)
		if room <= 0 {
			break
		}
	}
	slices.SortStableFunc(s.favoured, func(m, n index.EntryMeta) int {
		return cmp.Or(b.count(&n)-b.count(&m), search.Newer(b.Index, &m, &n))
	})
	pinned := slices.DeleteFunc(slices.Clone(s.favoured), func(m index.EntryMeta) bool { return !m.Pinned })
	few := min(len(newest), 1+b.Budget/400)
	return distinct(pinned, newest[:few], alternate(s.favoured, relevant), newest)
}
