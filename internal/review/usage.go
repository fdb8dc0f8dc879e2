package review

import (
	"slices"
	"time"

	"heed/internal/journal"
	"heed/internal/project"
	"heed/internal/store"
	"heed/internal/view"
	"heed/pkg/memory/entry"
)

// UsageDays is how far back [Usage] looks.
const UsageDays = 30

// Usage is what the hook injected on this machine lately.
type Usage struct {
	// Tokens and Briefed are by agent.
	Tokens  map[string]int
	Briefed map[string]time.Time
	// Recalled counts the prompts that recalled an entry. One that was only in
	// briefings is there with zero.
	Recalled map[entry.ID]int
	// Unknown holds when sessions began under each name that no agent had, oldest first.
	Unknown map[string][]time.Time
}

// ReadUsage reads the usage from the journal.
func ReadUsage(p *project.Project) *Usage {
	u := &Usage{Tokens: map[string]int{}, Briefed: map[string]time.Time{}, Recalled: map[entry.ID]int{}}
	u.Unknown = map[string][]time.Time{}
	since := p.Now.AddDate(0, 0, -UsageDays)
	first := time.Date(since.Year(), since.Month()-2, 1, 0, 0, 0, 0, since.Location()) // for older briefings
	for month := first; !month.After(p.Now); month = month.AddDate(0, 1, 0) {
		for _, use := range p.Journal.Usage(month).Read() {
			if use.Briefing && use.Unknown != "" {
				u.Unknown[use.Unknown] = append(u.Unknown[use.Unknown], use.Time.Local())
			} else if use.Briefing {
				u.Briefed[use.Agent] = use.Time.Local()
			}
			if use.Time.Before(since) {
				continue
			}
			u.Tokens[use.Agent] += use.Tokens
			for _, id := range use.IDs {
				recalled := u.Recalled[id]
				if !use.Briefing {
					recalled++
				}
				u.Recalled[id] = recalled
			}
		}
	}
	return u
}

// A review is weekly, so it is a week overdue after two.
const overdueDays = 14

// Done records that a person has reviewed the memory.
func Done(p *project.Project) {
	_ = p.Journal.Mark("reviewed").Set(journal.Mark{Time: p.Now}) // at worst they are reminded early
	ForgetFindingCount(p)
}

// ForgetFindingCount forgets what [CacheFindingCount] found, since a person has changed something.
func ForgetFindingCount(p *project.Project) { p.Journal.Mark("findings").Remove() }

func due(p *project.Project, oldest entry.Date) bool {
	if stamp := p.Journal.Mark("reviewed").Stamp(); stamp.Size > 0 {
		oldest = entry.DateOf(time.Unix(0, stamp.Modified))
	}
	return p.Today-oldest > overdueDays
}

// Overdue reports whether a review is overdue and has findings. Running one
// would hold up the session, so it goes by what the briefing came across and
// by what [CacheFindingCount] found.
func Overdue(p *project.Project, b *view.Briefed) bool {
	if !due(p, b.Oldest) {
		return false
	}
	if mark, _ := p.Journal.Mark("findings").Last(); mark.Count > 0 {
		return true
	}
	if len(b.Doubtful) == 0 {
		return false
	}
	dismissed := dismissedKeys(p.Journal)
	return slices.ContainsFunc(b.Doubtful, func(id entry.ID) bool {
		isDismissed := func(kind string) bool { return dismissed[key(kind, id.String())] }
		return !slices.ContainsFunc([]string{Stale, Expired, Promote}, isDismissed)
	})
}

// mostCounted is the size of memory that can be reviewed well within the
// hook's deadline.
const mostCounted = 4 << 20

// CacheFindingCount counts the findings of an overdue review for the next session's
// receipt, once a day.
func CacheFindingCount(s *store.Store) {
	mark := s.Project.Journal.Mark("findings")
	if s.Project.Now.Sub(mark.Written()) < 24*time.Hour || mark.Set(journal.Mark{}) != nil {
		return
	}
	var size int64
	for _, f := range s.View.Files(s.Project.Reach()) {
		size += f.Stamp.Size
	}
	if size < mostCounted && due(s.Project, s.View.UsualBriefing().Oldest) {
		faults := s.Project.Faults
		found := len(Run(s, func(int, int) {}).Findings)
		s.Project.Faults = faults
		_ = mark.Set(journal.Mark{Count: found}) // at worst the reminder is late
	}
}
