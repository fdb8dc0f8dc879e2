package session

import (
	"testing"

	"heed/internal/codec/codectest"
)

func TestGeneratedJSONIsUpToDate(t *testing.T) {
	codectest.Check[Record](t)
	codectest.Check[checkpoint](t)
}
