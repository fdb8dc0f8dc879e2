package journal

import (
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestParallelAppendsAllArriveWhole(t *testing.T) {
	log := At[Fault](Journal{Dir: t.TempDir()}, "deep", "faults")
	text := strings.Repeat("a\nb\t\"", 2000)
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() { _ = log.Append(Fault{Text: text}, Fault{Text: text}) })
	}
	writers.Wait()
	faults := log.Read()
	if len(faults) != 40 || faults[39].Text != text {
		t.Errorf("read %d records", len(faults))
	}
}

func TestWithNoFolderNothingIsKept(t *testing.T) {
	log := Journal{}.Faults()
	if err := log.Append(Fault{}); !errors.Is(err, ErrNowhere) || log.Read() != nil {
		t.Errorf("appending gave %v", err)
	}
}

func TestCleanRemovesOldSessionsAndKeepsWhatWaits(t *testing.T) {
	j, old := Journal{Dir: t.TempDir()}, time.Now().AddDate(-2, 0, 0)
	stale, fresh, note := At[int](j, "sessions", "a"), At[int](j, "sessions", "b"), j.Waiting("a")
	err := errors.Join(stale.Append(1), fresh.Append(1), note.Set(Waiting{}))
	if err := errors.Join(err, os.Chtimes(stale.Path, old, old), os.Chtimes(note.Path, old, old)); err != nil {
		t.Fatal(err)
	}
	j.Clean(time.Now())
	if stale.Read() != nil || fresh.Read() == nil || note.Read() == nil {
		t.Errorf("left: %v and %v", j.List("sessions"), j.List("waiting"))
	}
}
