package reader_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// awkward are the pieces of entries that could be mistaken for structure.
var awkward = []string{
	"Keep it dry", "[what went wrong]", "Nothing yet", "## Archive", "YYYY-MM-DD:", "2026-01-02:", "13/02/2026",
	"block: `Bash(x)`", "<!--", "-->", "<!-- by:user -->", `<\!--`, "`", "```", "|", "---", "=======", "\n- ", "\r",
	"**Why:**", "—", "~~a~~", "[a](#b)", "倉庫", "\xff",
}

func randomEntry(rng *rand.Rand, role entry.Kind) *entry.Entry {
	e := &entry.Entry{Date: entry.NewDate(2027, 2, 1+rng.IntN(3)), Comment: "14:05 by:agent branch:a`b"}
	for strings.TrimSpace(e.Text) == "" || rng.IntN(2) == 0 {
		e.Text += awkward[rng.IntN(len(awkward))] + " "
	}
	if rng.IntN(4) == 0 {
		e.Comment = ""
	}
	for role == entry.Correction && rng.IntN(3) == 0 {
		g := entry.Guard{Action: entry.Actions()[rng.IntN(4)], Rule: "Bash(a `b` *)"}
		for _, value := range []string{" <!-- x --> ", "`"}[rng.IntN(3):] {
			g.Conditions = append(g.Conditions, entry.Condition{Word: entry.Containing, Value: value})
		}
		e.Guards = append(e.Guards, g)
	}
	return e
}

func splice(f reader.File, start, end int, text string) reader.File {
	f.Text = f.Text[:start] + text + f.Text[end:]
	return f
}

func content(e entry.Entry) string {
	return fmt.Sprintf("%s %q %q %q", e.Date, e.Text, e.Comment, e.Guards)
}

func contents(entries []entry.Entry) []string {
	var all []string
	for _, e := range entries {
		all = append(all, fmt.Sprintf("%s short %q archived %v\n", content(e), e.Short, e.Archived))
	}
	return all
}

func expect(t *testing.T, f reader.File, want []entry.Entry) {
	t.Helper()
	if got := reader.Read(f).Entries; !slices.Equal(contents(got), contents(want)) {
		t.Fatalf("%q\ngot:\n%s\nwant:\n%s", f.Text, contents(got), contents(want))
	}
}

// eachSaving runs check on every shape in every way of saving it.
func eachSaving(t *testing.T, check func(*testing.T, reader.File)) {
	for _, s := range shapes(t) {
		t.Run(s.path, func(t *testing.T) {
			for _, s.file.Text = range savings(s.file.Text) {
				check(t, s.file)
			}
		})
	}
}

// checkInsert returns the file with e added, and holds an open tail to its promises.
func checkInsert(t *testing.T, f reader.File, e *entry.Entry) (reader.File, error) {
	t.Helper()
	before := reader.Read(f)
	at, text, err := reader.Insert(f, e)
	if err != nil {
		return f, err
	}
	next := splice(f, at, at, text)
	after := reader.Read(next)
	i := slices.IndexFunc(after.Entries, func(got entry.Entry) bool {
		return got.Start >= at && strings.HasPrefix(next.Text[got.Start:], "- "+e.Date.String())
	})
	want := *e
	want.Text = strings.Join(strings.Fields(e.Text), " ")
	if i < 0 || content(after.Entries[i]) != content(want) || after.Entries[i].Archived != (f.Role == entry.Archive) {
		t.Fatalf("%s is not live in %q", content(want), next.Text)
	}
	expect(t, next, slices.Insert(slices.Clone(before.Entries), i, after.Entries[i]))

	if before.Tail.Open && e.Date >= before.Tail.Date {
		if at != len(f.Text) || !slices.Equal(strings.Fields(text), strings.Fields(e.Markdown())) {
			t.Fatalf("the tail of %q is open, but %q went in at %d", f.Text, text, at)
		}
		added, tail, ok := before.Tail.Extend(reader.File{Name: f.Name, Role: before.Role, Text: text}, at)
		sameEntries := reflect.DeepEqual(append(before.Entries, added...), after.Entries)
		if !ok || after.NewestFirst || !sameEntries || !reflect.DeepEqual(tail, after.Tail) {
			t.Fatalf("%q\nExtend gave %v %+v %+v\nRead gave %+v %+v",
				next.Text, ok, added, tail, after.Entries, after.Tail)
		}
	}
	return next, nil
}

func TestInsertAndExtend(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	eachSaving(t, func(t *testing.T, original reader.File) {
		role := reader.Read(original).Role
		for range 5 {
			f := original
			for range 4 {
				var err error
				f, err = checkInsert(t, f, randomEntry(rng, role))
				if err != nil {
					t.Fatalf("%q: %v", f.Text, err)
				}
			}
			if strings.Contains(original.Text, "\r") && strings.Contains(strings.ReplaceAll(f.Text, "\r\n", ""), "\n") {
				t.Fatalf("mixed line ends in %q", f.Text)
			}
		}
	})
}

func TestExtendRefusesAllButOwnLines(t *testing.T) {
	const log = "- 2027-01-02: One\n"
	tail := reader.Read(reader.File{Role: entry.Correction, Text: log}).Tail
	if !tail.Open {
		t.Fatal("the tail is closed")
	}
	for _, text := range []string{
		"- 2027-01-03: Torn", "- 2027-01-01: Older\n", "  more\n", "  - block: `Bash`\n", "- By hand\n", "\n",
		"# Title\n\n", "- 2027-01-03: Wrapped\nline\n", "- 2027-01-03: Two\n## Archive\n",
		"- 2027-01-03: Open <!--\n", "<!-- a -->\n- 2027-01-03: Two\n",
	} {
		if _, _, ok := tail.Extend(reader.File{Role: entry.Correction, Text: text}, len(log)); ok {
			t.Errorf("Extend took %q", text)
		}
	}
}

func TestInsertRefusesWhatCannotBeReadBack(t *testing.T) {
	day := entry.NewDate(2027, 1, 2)
	for _, e := range []entry.Entry{
		{Text: "undated"}, {Date: day, Text: " "}, {Date: day, Text: "a", Guards: []entry.Guard{{Rule: "a\n- b"}}},
	} {
		if _, text, err := reader.Insert(reader.File{Role: entry.Correction}, &e); err == nil {
			t.Errorf("Insert wrote %q", text)
		}
	}
}

func TestInsertGoesAboveAnEntryWithAnUnclosedFence(t *testing.T) {
	f := reader.File{Role: entry.Correction, Text: "# Lessons\n\n- Build it\n```\nmake\n- Test it\n"}
	if _, err := checkInsert(t, f, &entry.Entry{Date: entry.NewDate(2027, 1, 2), Text: "Ship it"}); err != nil {
		t.Error(err)
	}
}

func checkSetComment(t *testing.T, f reader.File) error {
	t.Helper()
	for i, e := range reader.Read(f).Entries {
		next := f
		for _, c := range []entry.Comment{"confirmed:2", "09:00 by:user odd:key pinned", e.Comment} {
			want := reader.Read(next).Entries
			text, err := reader.SetComment(next, &want[i], c)
			if err != nil {
				return err
			}
			next.Text, want[i].Comment = text, c
			expect(t, next, want)
		}
		if strings.Count(next.Text, "ask Mia") != strings.Count(f.Text, "ask Mia") {
			t.Fatalf("a remark is gone from %q", next.Text)
		}
	}
	return nil
}

func TestSetComment(t *testing.T) {
	eachSaving(t, func(t *testing.T, f reader.File) {
		if err := checkSetComment(t, f); err != nil {
			t.Error(err)
		}
	})
}

func TestAddGuard(t *testing.T) {
	conditions := []entry.Condition{{Word: "if", Value: "a`b"}}
	g := entry.Guard{Action: entry.Before, Rule: "Edit(*.go)", Conditions: conditions}
	eachSaving(t, func(t *testing.T, f reader.File) {
		for i := range reader.Read(f).Entries {
			d := reader.Read(f)
			e := &d.Entries[i]
			at, text, err := reader.AddGuard(f, e, g)
			inLog := d.Role == entry.Decision || d.Role == entry.Daily || d.Role == entry.Archive
			possible := !inLog && !strings.Contains(f.Text[e.Start:e.End], " | ")
			if possible != (err == nil) {
				t.Fatalf("%q: error %v", e.Text, err)
			}
			if err == nil {
				e.Guards = append(e.Guards, g)
				expect(t, splice(f, at, at, text), d.Entries)
			}
		}
	})
}

func checkLift(t *testing.T, f reader.File) {
	t.Helper()
	d := reader.Read(f)
	other := reader.File{Role: d.Role}
	for i, e := range d.Entries {
		other.Text += reader.Read(f).Lifter()(&e)
		if got := reader.Read(other).Entries; len(got) != i+1 || content(got[i]) != content(e) {
			t.Fatalf("%s\nlifted from %q\nto %q reads as\n%s", content(e), f.Text, other.Text, contents(got))
		}
	}
}

func TestLift(t *testing.T) { eachSaving(t, checkLift) }

func TestLiftKeepsRemarksAndHeading(t *testing.T) {
	const saved = "## Fridays\n* Skip lunch <!-- Ann\n  insists -->\n- 2027-01-02: Run  <!-- why? -->"
	f := reader.File{Role: entry.Correction, Text: saved}
	entries := reader.Read(f).Entries
	got := reader.Read(f).Lifter()(&entries[0]) + reader.Read(f).Lifter()(&entries[1])
	if want := "\n**Fridays**\n- Skip lunch <!-- Ann insists -->\n\n- 2027-01-02: Run  <!-- why? -->\n"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
	back := reader.Read(reader.File{Role: entry.Correction, Text: got}).Entries
	if !slices.Equal(back[0].Headings, []string{"Fridays"}) || len(back[1].Headings) > 0 {
		t.Errorf("read back as %+v", back)
	}
}

func TestCut(t *testing.T) {
	eachSaving(t, func(t *testing.T, f reader.File) {
		d := reader.Read(f)
		for i, e := range d.Entries {
			// These entries alone settle the order of day and month for the others.
			lines := f.Text[e.Start:e.End]
			if strings.Contains(lines, "13/02/2026") || strings.Contains(lines, "12/20/2026") {
				continue
			}
			cut := f
			cut.Text = d.Cut(f.Text, func(other *entry.Entry) bool { return other.Start == e.Start })
			expect(t, cut, slices.Delete(slices.Clone(d.Entries), i, i+1))
		}
	})
}

// checkAnything holds for every text, however broken.
func checkAnything(t *testing.T, f reader.File) {
	t.Helper()
	d, end := reader.Read(f), 0
	for _, e := range d.Entries {
		misplaced := e.Start < end || e.End <= e.Start || e.End > len(f.Text)
		if misplaced || e.Text == "" || strings.Contains(e.Text, "\r") || strings.Contains(e.Short, "\n") {
			t.Fatalf("%q, after byte %d: %+v", f.Text, end, e)
		}
		end = e.End
	}
	if left := d.Cut(f.Text, func(*entry.Entry) bool { return true }); len(d.Entries) > 0 && len(left) >= len(f.Text) {
		t.Fatalf("nothing was cut from %q", f.Text)
	}
	if len(d.Entries) < 30 {
		_ = checkSetComment(t, f) // refusing is safe
	}
	lift := reader.Read(f).Lifter()
	for _, e := range d.Entries {
		if text := lift(&e); !strings.HasSuffix(text, "\n") || strings.Contains(text, "\r") {
			t.Fatalf("%q is lifted as %q", e.Text, text)
		}
	}
	rng := rand.New(rand.NewPCG(uint64(len(f.Text)), 1))
	for range 2 {
		var err error
		f, err = checkInsert(t, f, randomEntry(rng, d.Role))
		if err != nil {
			return // refusing is safe
		}
	}
}

var mixes = flag.Int("mixes", 300, "how many files TestMixedShapes makes")

func TestMixedShapes(t *testing.T) {
	all := shapes(t)
	for seed := range *mixes {
		rng := rand.New(rand.NewPCG(uint64(seed), 3))
		f := reader.File{Role: entry.Kind(rng.IntN(entry.Kinds))}
		for range 1 + rng.IntN(4) {
			lines := strings.SplitAfter(all[rng.IntN(len(all))].file.Text, "\n")
			first := rng.IntN(len(lines))
			f.Text += strings.Join(lines[first:min(first+1+rng.IntN(8), len(lines))], "")
		}
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			checkAnything(t, f)
			checkLift(t, f)
			if err := checkSetComment(t, f); err != nil {
				t.Error(err)
			}
		})
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range shapes(f) {
		f.Add(s.file.Text, uint8(s.file.Role))
	}
	f.Fuzz(func(t *testing.T, text string, role uint8) {
		checkAnything(t, reader.File{Role: entry.Kind(role % entry.Kinds), Text: text})
	})
}
