package view

import (
	"testing"

	"heed/internal/codec/codectest"
)

func TestGeneratedJSONIsUpToDate(t *testing.T) {
	codectest.Check[keptBriefing](t)
	codectest.Check[shortlist](t)
	codectest.Check[keptCounts](t)
}
