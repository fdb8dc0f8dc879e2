package recall

import (
	"heed/internal/index"
	"heed/internal/search"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// mostSeen bounds the search for repeats among corrections. Past it, a repeat is counted twice and shown once.
const mostSeen = 1500

// A survey is what one pass over the memory finds for a briefing.
type survey struct {
	corrections, decisions search.Timeline
	// favoured are the corrections that are pinned, or were given or enforced again.
	favoured, rules, core, daily []index.EntryMeta
	// knowledge is complete only if it is small enough to be shown whole.
	knowledge      []index.EntryMeta
	knowledgeBytes int
	seen           map[entry.ID]bool
	total          [entry.Kinds]int
}

func (b *Briefing) survey() *survey {
	x := b.Index
	s := &survey{seen: make(map[entry.ID]bool, min(x.Entries/4, mostSeen))}
	for i := range x.Files {
		file := &x.Files[i]
		kind := file.Kind()
		if file.Archived || b.Subagent && kind != entry.Correction || kind == entry.Daily && !b.isRecent(file) {
			continue
		}
		x.Scan(file, func(m *index.EntryMeta) {
			if b.Observe != nil {
				b.Observe(m)
			}
			if b.wanted(m) {
				b.note(s, kind, m)
			}
		})
	}
	return s
}

// isRecent reports whether a daily log is today's or yesterday's.
func (b *Briefing) isRecent(log *index.File) bool {
	day := memory.Day(log.Name())
	return day == b.Today || day == b.Today-1
}

func (b *Briefing) note(s *survey, kind entry.Kind, m *index.EntryMeta) {
	switch {
	case kind == entry.Decision:
		s.decisions.Add(m)
		return
	case kind == entry.Knowledge && s.knowledgeBytes > b.enough():
		s.total[kind]++ // too many to look for repeats among
		return
	case s.seen[m.ID]:
		return
	case kind != entry.Correction || len(s.seen) < mostSeen:
		s.seen[m.ID] = true
	}
	s.total[kind]++
	switch kind {
	case entry.Correction:
		s.corrections.Add(m)
		if m.Pinned || b.count(m) > 1 {
			s.favoured = append(s.favoured, *m)
		}
	case entry.Rule:
		s.rules = append(s.rules, *m)
	case entry.Core:
		s.core = append(s.core, *m)
	case entry.Daily:
		s.daily = append(s.daily, *m)
	default:
		s.knowledge = append(s.knowledge, *m)
		s.knowledgeBytes += m.Bytes + 3
	}
}
