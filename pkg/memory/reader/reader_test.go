package reader_test

import (
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

var update = flag.Bool("update", false, "rewrite the want section of each file in testdata")

// A shape is a file in testdata: a memory file named ROLE/NAME, then how it is
// read and where a new entry goes.
type shape struct {
	path    string
	archive *txtar.Archive
	file    reader.File
}

func shapes(t testing.TB) []shape {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no shapes: %v", err)
	}
	var all []shape
	for _, p := range paths {
		a, err := txtar.ParseFile(p)
		if err != nil {
			t.Fatal(err)
		}
		role, ok := entry.ParseKind(path.Dir(a.Files[0].Name))
		if !ok {
			t.Fatalf("%s: %s names no role", p, a.Files[0].Name)
		}
		file := reader.File{Name: path.Base(a.Files[0].Name), Role: role, Text: string(a.Files[0].Data)}
		all = append(all, shape{path: p, archive: a, file: file})
	}
	return all
}

func describe(f reader.File) string {
	var b strings.Builder
	show := func(name string, value any, set bool) {
		if set {
			fmt.Fprintf(&b, "%s %q\n", name, value)
		}
	}
	d := reader.Read(f)
	show("role", d.Role, d.Role != f.Role)
	show("topic", d.Topic, d.Topic != reader.Topic{})
	show("order", "newest first", d.NewestFirst)
	for _, e := range d.Entries {
		show(strings.TrimSpace(fmt.Sprint(e.Line, " ", e.Date)), e.Text, true)
		show("  short", e.Short, e.Short != "")
		show("  caption", e.Caption, e.Caption != "")
		show("  under", e.Headings, len(e.Headings) > 0)
		show("  comment", e.Comment, e.Comment != "")
		show("  guards", e.Guards, len(e.Guards) > 0)
		show("  is", "archived", e.Archived)
	}
	for _, e := range d.Aside {
		show(fmt.Sprint(e.Line, " aside"), e.Text, true)
	}
	for _, p := range d.Problems {
		show(fmt.Sprint("problem on line ", p.Line), p.Text, true)
	}
	show("body", d.Body, d.Body != "")
	return b.String()
}

func describeInsert(f reader.File) string {
	at, text, err := reader.Insert(f, &entry.Entry{Date: entry.NewDate(2027, 2, 1), Text: "New"})
	if err != nil {
		return err.Error() + "\n"
	}
	where := fmt.Sprint("on line ", strings.Count(f.Text[:at], "\n")+1)
	if at == len(f.Text) {
		where = "at the end"
	}
	if reader.Read(f).Tail.Open {
		where += ", which is open,"
	}
	return fmt.Sprintf("insert %s %q\n", where, text)
}

func TestShapes(t *testing.T) {
	for _, s := range shapes(t) {
		t.Run(filepath.Base(s.path), func(t *testing.T) {
			got, want := describe(s.file)+describeInsert(s.file), &s.archive.Files[1].Data
			if *update {
				*want = []byte(got)
				if err := os.WriteFile(s.path, txtar.Format(s.archive), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			if got != string(*want) {
				t.Errorf("got:\n%s\nwant:\n%s", got, *want)
			}
		})
	}
}

// savings are the ways in which an editor may have saved a text.
func savings(text string) []string {
	crlf, cr := strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")
	return []string{text, crlf, cr, strings.TrimSuffix(text, "\n")}
}

func TestLineEndsChangeNothing(t *testing.T) {
	for _, s := range shapes(t) {
		want := describe(s.file)
		for _, s.file.Text = range savings(s.file.Text) {
			if got := describe(s.file); got != want {
				t.Errorf("%q\ngot:\n%s\nwant:\n%s", s.file.Text, got, want)
			}
		}
	}
}

func TestDates(t *testing.T) {
	for want, lines := range map[string][]string{
		"2026-03-14": {
			"2026-03-14 Go", "[2026-03-14] Go", `\[2026-03-14 10:15:00\] - Go`, "**2026-03-14** — Go",
			"(2026/3/14) Go", "2026-03-14T09:14:00+01:00 | Go", "2026-03-14 9:14 PM UTC: Go", "2026.03.14: Go",
			"20260314: Go", "14.03.26: Go", "3/14/2026: Go", "14-03-2026: Go", "March 14, 2026: Go",
			"Sat, 14th Mar 2026: Go", "14. März 2026: Go", "14 de marzo de 2026: Go", "14 марта 2026 г. — Go",
			"2026年3月14日（土）：Go", "2026년 3월 14일 Go", "📅 2026-03-14 Go",
		},
		"": {
			"1.2.26 is out", "10.10.10.10 is the router", "2026-13-40: Go", "12345678 units", "Hold (until 2026-03-14)",
			"Ship on 2026-03-14", "2026-03-14-notes.md is long",
		},
	} {
		for _, line := range lines {
			text := "Go"
			if want == "" {
				text = line
			}
			got := reader.Read(reader.File{Role: entry.Decision, Text: "* " + line}).Entries
			if len(got) != 1 || got[0].Date.String() != want || got[0].Text != text {
				t.Errorf("%q: got %+v, want %q %q", line, got, want, text)
			}
		}
	}
}

func TestNoBulletAmongRealOnesIsSetAside(t *testing.T) {
	for _, odd := range []string{"TBD", "Fix: [what to do]", "YYYY-MM-DD", "[Top](#top)", "**Why:**"} {
		for _, real := range []string{"- Sift the flour\n", "- 2026-01-02: Sift the flour\n"} {
			d := reader.Read(reader.File{Role: entry.Core, Text: real + "- " + odd + "\n" + real})
			if len(d.Entries) != 3 || len(d.Aside) != 0 || !strings.Contains(d.Body, odd) {
				t.Errorf("%q: got %d entries and the body %q", odd, len(d.Entries), d.Body)
			}
		}
	}
}

func TestLongNoteIsSplit(t *testing.T) {
	text := "---\nname: mill\ndate: 2026-01-02\n---\n" + strings.Repeat("- The mill grinds slowly.\n", 60)
	got := reader.Read(reader.File{Role: entry.Knowledge, Text: text}).Entries
	if len(got) != 60 || got[59].Date.String() != "2026-01-02" || got[59].Headings[0] != "mill" {
		t.Errorf("got %d entries, the first %+v", len(got), got[0])
	}
}

func TestDeepNestingIsReportedAndKept(t *testing.T) {
	d := reader.Read(reader.File{Role: entry.Correction, Text: strings.Repeat("> - ", 100_000) + "deep\n\n- shallow\n"})
	if len(d.Problems) != 1 || len(d.Entries) != 2 || !strings.HasSuffix(d.Entries[0].Text, "deep") {
		t.Errorf("got %d entries and problems %v", len(d.Entries), d.Problems)
	}
}

func BenchmarkRead(b *testing.B) {
	words := strings.Repeat("keep the flour dry and ", 3)
	for _, c := range []struct {
		name, unit string
		role       entry.Kind
	}{
		{"lines", "- 2027-01-02: " + words + "— " + words + "<!-- 14:05 by:agent -->\n", entry.Decision},
		{"bullets", "- " + words + words + words + "\n", entry.Knowledge},
		{"records", "## 2026-01-02: Damp\n\n**Cause:** " + words + "\n\n**Rule:** " + words + "\n\n", entry.Correction},
		{"rows", "| 2026-01-02 | " + words + " | " + words + " |\n", entry.Decision},
		{"nesting", "> - ", entry.Correction},
		{"backticks", "` `` <!-- ``` ", entry.Correction},
		{"comments", "<!-- a\n", entry.Correction},
		{"brackets", "[a] (2026-01-02 <b ", entry.Correction},
	} {
		for _, size := range []int{2, 20} {
			f := reader.File{Role: c.role, Text: strings.Repeat(c.unit, size*1e6/len(c.unit))}
			b.Run(fmt.Sprintf("%s/%dMB", c.name, size), func(b *testing.B) {
				b.SetBytes(int64(len(f.Text)))
				b.ReportAllocs()
				for b.Loop() {
					reader.Read(f)
				}
			})
		}
	}
}
