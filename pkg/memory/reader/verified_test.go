package reader_test

import (
	"slices"
	"strings"
	"testing"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

func knowledge(text string) reader.File { return reader.File{Role: entry.Knowledge, Text: text} }

func TestVerifiedDatesAreRead(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-06-15": {
			"- 12oz (verified 2026-06-15)", "- 12oz [Last checked: June 15, 2026]", "- 12oz — confirmed on 15.06.2026",
			"- 12oz (source: mill, verified by Kim 2026-06-15 on the scale)", "- 12oz. Verified 2026/06/15.",
			"- 12oz (as of 2026-06-15)", "- 12oz\n  - **Last verified:** 2026-06-15", "- 12oz (geprüft am 15.06.2026)",
			"- 12oz (verified 2026-01-01, re-verified 2026-06-15)", "- 12oz (VERIFIED 2026-06-15) in a box of six",
			"| Item | Verified |\n|---|---|\n| Jar | 2026-06-15 |", "## 2026-01-01\n- 12oz (verified 2026-06-15)",
			"---\nname: jar\nupdated: 2027-01-01\n---\n- 12oz (verified 2026-06-15)\n- red (verified 2026-09-01)",
		},
		"": {
			"- The order was confirmed on 2026-06-15", "- 12oz (not verified 2026-06-15)",
			"- 12oz (unverified, 2026)", "- 12oz (to be verified by 2026-06-15)", "- Fair (confirmed for 2026-06-15)",
			"- The API is v2, as of 2026-06-15", "- Write:\n  ```\n  (verified 2026-06-15)\n  ```",
		},
	} {
		for _, text := range texts {
			got := reader.Read(knowledge(text)).Entries
			if len(got) != 1 || got[0].Verified.String() != want || got[0].Date.String() != want {
				t.Errorf("%q: got %+v, want %q", text, got, want)
			}
		}
	}
}

func TestReverifyKeepsTheSpellingAndTheID(t *testing.T) {
	for was, want := range map[string]string{
		"2026-06-15": "2027-01-22", "2026/6/15": "2027/1/22", "20260615": "20270122", "15.06.26": "22.01.27",
		"6/15/2026": "1/22/2027", "15/06/2026": "22/01/2027", "June 15, 2026": "January 22, 2027",
		"15th Sep 2026": "22nd Jan 2027", "15-JUN-2026": "22-JAN-2027", "15. April 2026": "22. Januar 2027",
		"15 de junio de 2026": "22 de enero de 2027", "15 июня 2026 г.": "22 января 2027 г.",
		"2026年6月15日": "2027年1月22日",
	} {
		for _, form := range []string{
			"- Jar, sold since § (verified §)\r\n- Lid (verified §)\r\n",
			"- 2026-01-01: Jar, sold since § (verified §) <!-- by:user -->\n- Lid (verified §)\n",
		} {
			f := knowledge(strings.ReplaceAll(form, "§", was))
			old := reader.Read(f).Entries[0]
			for _, day := range []entry.Date{entry.NewDate(2026, 12, 31), entry.NewDate(2027, 1, 22)} {
				f.Text = reader.Reverify(f, &reader.Read(f).Entries[0], day)
			}
			got := reader.Read(f).Entries
			if got[0].Text != "Jar, sold since "+was+" (verified "+want+")" || got[0].Identify() != old.Identify() ||
				got[1].Text != "Lid (verified "+was+")" {
				t.Errorf("%q became %q", was, f.Text)
			}
		}
	}
}

func TestReverify(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"no date", "- Jar (added 2026-06-15)\n", "- Jar (added 2026-06-15)\n"},
		{"order in doubt", "- Jar (verified 6/15/2026)\n", "- Jar (verified 2027-01-04) <!-- first:6/15/2026 -->\n"},
		{
			"table", "| Item | Checked |\n|---|---|\n| Jar | 2026-06-15 |\n",
			"| Item | Checked |\n|---|---|\n| Jar | 2027-01-04 <!-- first:2026-06-15 --> |\n",
		},
		{
			"two lines", "- Jar (verified 2026-06-15)\n  - lid (verified 2026-07-01)\n",
			"- Jar (verified 2027-01-04) <!-- first:2026-06-15|2026-07-01 -->\n  - lid (verified 2027-01-04)\n",
		},
	} {
		f := knowledge(c.text)
		if got := reader.Reverify(f, &reader.Read(f).Entries[0], entry.NewDate(2027, 1, 4)); got != c.want {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}

func FuzzReverify(f *testing.F) {
	for _, date := range []string{"2026-06-15", "15th Jun 2026", "6/15/26", "2026. 6. 15.", "1er juin 2026"} {
		f.Add("## Jar\n- 12oz (verified " + date + ")\n  - checked: " + date + "\n- Lid\n")
	}
	f.Fuzz(func(t *testing.T, text string) {
		before := reader.Read(knowledge(text)).Entries
		if len(before) == 0 {
			return
		}
		changed := reader.Reverify(knowledge(text), &before[0], entry.NewDate(2027, 1, 22))
		same := func(a, b entry.Entry) bool { return a.Identify() == b.Identify() }
		if !slices.EqualFunc(before, reader.Read(knowledge(changed)).Entries, same) {
			t.Errorf("%q became %q, with other ids", text, changed)
		}
	})
}
