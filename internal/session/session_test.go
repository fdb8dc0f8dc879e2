package session

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"heed/internal/disk"
	"heed/internal/journal"
	"heed/pkg/memory/entry"
)

func randomRecord(rng *rand.Rand) Record {
	e := Entry{ID: entry.ID(rng.IntN(2000)), Title: strings.Repeat("t", rng.IntN(300)), Short: rng.IntN(2) == 0}
	e.Watched = e.ID < 20
	records := []Record{
		{Shown: []Entry{e}}, {Shown: []Entry{e}}, {Sought: []string{fmt.Sprint(e.ID)}}, {Withdrawn: []entry.ID{e.ID}},
		{Asked: "Ship it", Worked: true, Edited: []string{"a.go"}}, {Logged: true}, {Claims: []Claim{{Args: "a"}}},
		{Task: &Task{AgentType: "Plan"}}, {Spawned: "Plan"}, {Released: true},
	}
	r := records[rng.IntN(len(records))]
	r.Subagent = []string{"", "a"}[rng.IntN(2)]
	return r
}

func encoded(t *testing.T, s *State) string {
	t.Helper()
	text, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestACheckpointChangesNothing(t *testing.T) {
	j, rng := journal.Journal{Dir: t.TempDir()}, rand.New(rand.NewPCG(1, 2))
	for range 600 {
		log := Open(j, "s")
		if rng.IntN(4) == 0 {
			log.State()
		}
		if err := log.Add(randomRecord(rng)); err != nil {
			t.Fatal(err)
		}
		log.Checkpoint()
	}
	log := Open(j, "s")
	quick := encoded(t, log.State())
	if err := os.Remove(log.checkpointPath()); err != nil {
		t.Fatal(err)
	}
	if whole := encoded(t, Open(j, "s").State()); whole != quick {
		t.Errorf("from the checkpoint: %s\nfrom the start: %s", quick, whole)
	}
}

func TestTheStateStopsGrowing(t *testing.T) {
	state, rng := &State{}, rand.New(rand.NewPCG(3, 4))
	sizeAfter := func(records int) int {
		for range records {
			state.Apply(new(randomRecord(rng)))
		}
		return len(encoded(t, state))
	}
	if early, late := sizeAfter(10_000), sizeAfter(90_000); late > early*5/4 {
		t.Errorf("the state grew from %d bytes to %d", early, late)
	}
}

func TestATornRecordCostsOnlyItself(t *testing.T) {
	log := Open(journal.Journal{Dir: t.TempDir()}, "s")
	for _, err := range []error{
		log.Add(Record{Told: []string{"a"}}),
		disk.Append(log.Path, "\n{\"Told\":[\"b"),
		log.Add(Record{Told: []string{"c"}}),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if told := strings.Join(log.State().Told, ""); told != "ac" {
		t.Errorf("told %q", told)
	}
}

func TestEmptyingAContextLeavesTheOthers(t *testing.T) {
	state := &State{}
	state.Apply(&Record{Informed: "x", Shown: []Entry{{ID: 1}}})
	state.Apply(&Record{Subagent: "a", Informed: "x", Shown: []Entry{{ID: 1}}})
	state.Apply(&Record{Emptied: true, Shown: []Entry{{ID: 2, Short: true}}})
	if main, sub := state.Context("").Seen(), state.Context("a").Seen(); len(main) != 1 || main[2] || !sub[1] {
		t.Errorf("the main context has %v, the subagent's %v", main, sub)
	}
}

func TestAnIDCannotActAsAPath(t *testing.T) {
	j := journal.Journal{Dir: t.TempDir()}
	if _, inside := disk.Within(j.Path("sessions"), Open(j, "../../x").Path); !inside {
		t.Error("the log is outside the sessions' folder")
	}
}
