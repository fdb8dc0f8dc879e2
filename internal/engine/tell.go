package engine

import (
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/internal/session"
	"heed/pkg/event"
	"heed/pkg/memory"
)

// announceCorrections tells the person of the corrections that the agent has saved.
func (s *step) announceCorrections() {
	for _, e := range slices.Concat(s.in.Session().Unannounced, s.out.Record.Corrected) {
		undo := "`" + s.in.Program + " forget " + e.ID.String() + "` takes it back"
		s.out.Notices = append(s.out.Notices, "the agent saved a correction: "+e.Title+" ("+undo+")")
		s.out.Record.Announced = true
	}
}

// Untold returns the faults that the person has not heard of in this session,
// the gravest first, and the record that they have.
func Untold(in Input, faults []error) (untold []error, record session.Record) {
	e := in.Event
	var told []string
	if len(faults) > 0 && (e.Kind != event.Start || e.Source == event.Resume || e.Source == event.Compact) {
		told = in.Session().Told
	}
	for _, err := range slices.Concat(slices.DeleteFunc(slices.Clone(faults), problem.Minor), faults) {
		if key := disk.Key(err.Error()); !slices.Contains(told, key) && !slices.Contains(record.Told, key) {
			untold, record.Told = append(untold, err), append(record.Told, key)
		}
	}
	return untold, record
}

// Message words a receipt, notices and faults as one line, which has room for one fault.
func Message(program, receipt string, notices []string, faults []error) string {
	if len(faults) > 0 {
		line := FaultLine(faults[0])
		if more := len(faults) - 1; more > 0 {
			line += " (and " + plain.Count(more, "more fault") + ")"
		}
		notices = append(slices.Clip(notices), line+"; see `"+program+" doctor`")
	}
	if len(notices) == 0 {
		return receipt
	}
	return strings.TrimPrefix(receipt+" · "+memory.SafeLine(strings.Join(notices, " · ")), " · ")
}

// FaultLine returns a fault as it is safe to show and to keep.
func FaultLine(err error) string { return plain.Clip(memory.SafeLine(err.Error()), 400) }
