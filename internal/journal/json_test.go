package journal

import (
	"testing"

	"heed/internal/codec/codectest"
)

func TestGeneratedJSONIsUpToDate(t *testing.T) {
	codectest.Check[Use](t)
	codectest.Check[LeftOff](t)
}
