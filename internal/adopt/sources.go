package adopt

import (
	"errors"
	"slices"

	"heed/internal/client"
	"heed/internal/past"
)

// Transcripts lists a project's past sessions in every client, newest first.
func Transcripts(project past.Project) ([]past.Transcript, error) {
	var all []past.Transcript
	var failure error
	for _, c := range client.All() {
		if recorder, ok := c.(past.Recorder); ok {
			found, err := recorder.Transcripts(project)
			all, failure = append(all, found...), errors.Join(failure, err)
		}
	}
	slices.SortStableFunc(all, func(a, b past.Transcript) int { return b.Modified.Compare(a.Modified) })
	return all, failure
}
