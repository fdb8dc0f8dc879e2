package reader_test

import (
	"slices"
	"strings"
	"testing"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// Each text has entries with the word "kiln", which are cut.
func TestCutChangesHowNothingElseIsRead(t *testing.T) {
	const record = "## 2026-01-02: Cold kiln\n**Rule:** Preheat it.\n"
	for name, text := range map[string]string{
		"introduction":      "# Lessons\n\nMistakes we made, and what came of them.\n\n" + record,
		"above a divider":   "# Lessons\n\nFor the workshop.\n\nAnd the shop.\n\n---\n\n" + record,
		"fact above a list": "# Lessons\n\nGlaze mistakes cost a day.\n\n- Preheat the kiln\n\n## ADR-1: Buy clay\n",
		"fact among gaps":   "- Preheat the kiln\n- Commit prefix: [skip ci]\n- Fix: [what to do]\n- TBD\n",
		"emptied heading":   "# Lessons\n\n## Never fire wet clay\n- The kiln cracked\n",
		"last bullet":       "# Lessons\n\n## Firing\n- The kiln is slow\n- **Fix:** Start early\n",
		"bullets of a how-to": "# Lessons\n\n## How to use\n**Rule:** [what to do]\n\n- Keep it short\n\n" +
			"## Firing\n- Preheat the kiln\n",
		"day first":   "* 25/03/2026: Preheat the kiln\n* 03/04/2026: Wedge the clay\n",
		"month first": "---\nname: log\n---\n* 03/25/2026: Preheat the kiln\n* 03/04/2026: Wedge the clay\n",
		"shared fields": "# Opit\n\n## Uuni\n- Syy: kiln\n- Ohje: odota\n\n" +
			"## Savi\n- Syy: ilmaa\n- Ohje: vaivaa\n",
	} {
		for _, saved := range savings(text) {
			f := reader.File{Role: entry.Correction, Text: saved}
			before := reader.Read(f)
			goes := func(e *entry.Entry) bool { return strings.Contains(e.Text, "kiln") }
			f.Text = before.Cut(saved, goes)
			want := slices.DeleteFunc(slices.Clone(before.Entries), func(e entry.Entry) bool { return goes(&e) })
			if got := reader.Read(f).Entries; !slices.EqualFunc(got, want, sameWords) || f.Text == saved {
				t.Errorf("%s: %q\ngot:\n%s\nwant:\n%s", name, f.Text, contents(got), contents(want))
			}
		}
	}
}

func sameWords(a, b entry.Entry) bool { return a.Text == b.Text && a.Date == b.Date }

func TestCutKeepsALongNoteSplit(t *testing.T) {
	f := reader.File{Role: entry.Knowledge, Text: "---\nname: mill\n---\n- Oil it\n- Sweep it\n"}
	f.Text += "- " + strings.Repeat("Grind slowly. ", 100) + "\n"
	f.Text = reader.Read(f).Cut(f.Text, func(e *entry.Entry) bool { return len(e.Text) > 100 })
	if got := reader.Read(f).Entries; len(got) != 2 {
		t.Errorf("%q has %d entries", f.Text, len(got))
	}
}

func TestCutLeavesPlaceholdersToBeSetAside(t *testing.T) {
	f := reader.File{Role: entry.Correction, Text: "- Nothing yet\n- Preheat the kiln\n"}
	got := reader.Read(f).Cut(f.Text, func(e *entry.Entry) bool { return e.Line == 2 })
	if got != "- Nothing yet\n" {
		t.Errorf("got %q", got)
	}
}
