package guard_test

import (
	"testing"

	"heed/pkg/guard"
)

func TestNamesToolTellsARuleFromProse(t *testing.T) {
	for text, want := range map[string]bool{
		guard.SampleRule: true, "Stop": true, "edit(src/**)": true, "mcp__shop__set_price": true,
		"Deploy(prod *)": true,
		"":               false, "edit": false, "the release": false, "Kim (on Fridays)": false, "Deploy(prod)": false,
	} {
		if got := guard.NamesTool(text); got != want {
			t.Errorf("NamesTool(%q) = %v", text, got)
		}
	}
}
