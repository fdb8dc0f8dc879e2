package header

import (
	"testing"
	"time"
)

var now = time.Date(2027, 1, 4, 23, 30, 0, 0, time.UTC)

func TestSetKeepsEachFieldsSpelling(t *testing.T) {
	for before, want := range map[string]string{
		"# M\n\nLast updated: never\nSessions: 0\n":       "# M\n\nLast updated: 2027-01-04\nSessions: 7\n",
		"# M\r\n**Updated:** March 1, 2025\r\n":           "# M\r\n**Updated:** January 4, 2027\r\n",
		"Shop | Sessions: 3 | Last updated: 2025/03/01\n": "Shop | Sessions: 7 | Last updated: 2027/01/04\n",
		"- Modified: 2025-03-01 10:00 UTC+2\n":            "- Modified: 2027-01-05 01:30 UTC+2\n",
		"---\nupdated: 2025-03-01\n---\n# M\n":            "---\nupdated: 2027-01-04\n---\n# M\n",
		"# M\nWhat I know.\n\n> _Run count: 2_\n":         "# M\nWhat I know.\n\n> _Run count: 7_\n",
	} {
		if got := Set(before, 7, now); got != want {
			t.Errorf("Set(%q) = %q, want %q", before, got, want)
		}
	}
}

func TestSetLeavesNotesAlone(t *testing.T) {
	for _, note := range []string{
		"# M\nPrice list (updated: 2025-03-01)\n",
		"# M\nruns: 3\n",
		"# M\nBackup job: nightly, sessions: 3\n",
		"# M\nUpdated: 2025-03-01 was the price list\n",
		"# M\n\n## Price list\nLast updated: 2025-03-01\nSessions: 3\n",
		"# M\n\n# Price list\nLast updated: 2025-03-01\n",
		"# M\n- Price list\n- Updated: 2025-03-01\n",
		"# M\nThe yoga course:\nSessions: 3\n",
		"# M\n| Course | Sessions: 3 |\n",
		"# M\n- Yoga | Sessions: 3\n",
		"# M\n```\nsessions: 3\n```\n",
	} {
		if got := Set(note, 7, now); got != note {
			t.Errorf("Set(%q) = %q", note, got)
		}
	}
}

func TestAgreeAddsSessionsAndTakesTheLaterDate(t *testing.T) {
	const want = "Updated: 2027-01-03\nSessions: 8\n"
	base, ours, theirs := Agree(
		"Updated: never\nSessions: 5\n", "Updated: 2027-01-02\nSessions: 6\n", "Updated: 2027-01-03\nSessions: 7\n")
	if base != want || ours != want || theirs != want {
		t.Errorf("got %q, %q and %q", base, ours, theirs)
	}
}
