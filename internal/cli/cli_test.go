package cli

import (
	"strings"
	"testing"
	"time"
)

func TestWantedTellsACommandFromTheHook(t *testing.T) {
	for args, want := range map[string]bool{
		"": false, "--agent status": false, "--dir=x --typo value": false,
		"status": true, "--agent a status": true, "--typo status": true, "--help": true,
		"--event=Stop": true, "stauts": true,
	} {
		if got := Wanted(strings.Fields(args)); got != want {
			t.Errorf("%q: %v", args, got)
		}
	}
}

func TestMoment(t *testing.T) {
	now := time.Date(2027, 3, 14, 12, 0, 0, 0, time.UTC)
	for value, want := range map[string]string{
		"7d": "2027-03-07", "2 weeks": "2027-02-28", "13h": "2027-03-13", "Yesterday": "2027-03-13",
		"2026/12/1": "2026-12-01", "March 1, 2027": "2027-03-01", "03/04/2027": "", "soon": "",
	} {
		at, err := moment("since", value, now, past)
		if (err != nil) != (want == "") || err == nil && at.Format(time.DateOnly) != want {
			t.Errorf("%q is %v: %v", value, at, err)
		}
	}
}

func TestStoredTextCannotSteerTheTerminal(t *testing.T) {
	if got := sprintf("%s", "a\x1b[2J\nhint: b"); got != "a hint: b" {
		t.Errorf("printed %q", got)
	}
}
