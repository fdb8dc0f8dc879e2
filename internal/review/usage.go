package review

import (
	"strconv"
	"strings"
	"time"

	"heed/internal/journal"
	"heed/internal/store"
	"heed/internal/workspace"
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
}

// ReadUsage reads the usage from the journal.
func ReadUsage(w *workspace.Workspace) *Usage {
	u := &Usage{map[string]int{}, map[string]time.Time{}, map[entry.ID]int{}}
	since := w.Now.AddDate(0, 0, -UsageDays)
	listed := map[string]bool{}
	for month := time.Date(since.Year(), since.Month()-2, 1, 0, 0, 0, 0, since.Location()); !month.After(w.Now); month = month.AddDate(0, 1, 0) {
		for _, r := range w.Journal.Usage(month).Read() {
			agent, ids := r.Field(0), r.Field(2)
			if r.Kind == journal.Briefed {
				u.Briefed[agent] = r.Time
			}
			if r.Time.Before(since) {
				continue
			}
			u.Tokens[agent] += r.Int(1)
			if r.Kind == journal.Briefed && listed[ids] {
				continue
			}
			listed[ids] = true
			for field := range strings.FieldsSeq(ids) {
				id, _ := entry.ParseID(field)
				if u.Recalled[id] += 0; r.Kind == journal.Recalled {
					u.Recalled[id]++
				}
			}
		}
	}
	return u
}

// A review is weekly, so it is a week overdue after two.
const overdueDays = 14

// Done records that a person has reviewed the memory.
func Done(w *workspace.Workspace) {
	_ = w.Journal.Mark("reviewed").Set(journal.NewRecord("reviewed")) // at worst they are reminded early
	Outdate(w)
}

// Outdate forgets what [Anticipate] found, since a person has changed something.
func Outdate(w *workspace.Workspace) { w.Journal.Mark("findings").Remove() }

func due(w *workspace.Workspace, oldest entry.Date) bool {
	if stamp := w.Journal.Mark("reviewed").Stamp(); stamp.Size > 0 {
		oldest = entry.DateOf(time.Unix(0, stamp.Modified))
	}
	return w.Today-oldest > overdueDays
}

// Overdue reports whether a review is overdue and has findings. Running one
// would hold up the session, so it goes by what the briefing came across and
// by what [Anticipate] found.
func Overdue(w *workspace.Workspace, b *workspace.Briefed) bool {
	if !due(w, b.Oldest) {
		return false
	}
	if w.Journal.Mark("findings").Last().Int(0) > 0 {
		return true
	}
	if len(b.Doubtful) == 0 {
		return false
	}
	dismissed := dismissedKeys(w.Journal.Queue().Read())
	for _, id := range b.Doubtful {
		if !dismissed[key(Stale, id.String())] && !dismissed[key(Expired, id.String())] && !dismissed[key(Promote, id.String())] {
			return true
		}
	}
	return false
}

// mostAnticipated is the size of memory that can be reviewed well within the
// hook's deadline.
const mostAnticipated = 4 << 20

// Anticipate counts the findings of an overdue review for the next session's
// receipt, once a day.
func Anticipate(s *store.Store) {
	mark := s.Journal.Mark("findings")
	if s.DryRun || s.Now.Sub(time.Unix(0, mark.Stamp().Modified)) < 24*time.Hour || mark.Set(journal.NewRecord("findings")) != nil {
		return
	}
	var size int64
	for _, f := range s.Files(s.Reach()) {
		size += f.Stamp.Size
	}
	if size < mostAnticipated && due(s.Workspace, s.UsualBriefing().Oldest) {
		faults := s.Faults
		found := len(Run(s, func(int, int) {}).Findings)
		s.Faults = faults
		_ = mark.Set(journal.NewRecord("findings", strconv.Itoa(found))) // at worst the reminder is late
	}
}
