package store

import (
	"testing"

	"heed/internal/codec/codectest"
)

func TestGeneratedJSONIsUpToDate(t *testing.T) {
	codectest.Check[copyState](t)
	codectest.Check[openEnd](t)
}
