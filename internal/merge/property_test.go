package merge

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// A rule is a correction as the model knows it. Rules of different numbers share no word.
type rule struct {
	number, given int
	edit          string
	guards        []string
}

func (r rule) text() string {
	letters := strings.Map(func(digit rune) rune { return digit - '0' + 'f' }, fmt.Sprint(r.number))
	return strings.TrimSpace(fmt.Sprintf("Alpha%[1]sx beta%[1]sx gamma%[1]sx delta%[1]sx %s", letters, r.edit))
}

// shapes are the ways to write a rule's opening, and what stands between rules.
var shapes = []struct{ format, indent, between string }{
	{"- 2027-01-02: TEXT COMMENT\n", "  ", ""},
	{"* TEXT COMMENT\n", "  ", ""},
	{"- TEXT COMMENT\n", "  ", "\n"},
	{"## 2027-01-02: TEXT COMMENT\n", "", "\n"},
}

func write(shape int, rules []rule) string {
	var texts []string
	for _, r := range rules {
		s := shapes[shape]
		comment := fmt.Sprintf("<!-- by:user confirmed:%d -->", r.given)
		text := strings.NewReplacer("TEXT", r.text(), "COMMENT", comment).Replace(s.format)
		for _, guard := range r.guards {
			text += s.indent + "- block: `Bash(" + guard + ")`\n"
		}
		texts = append(texts, text)
	}
	return "# Corrections\n\n" + strings.Join(texts, shapes[shape].between)
}

// change returns what one side makes of the rules.
func change(random *rand.Rand, side string, next *int, rules []rule) (changed []rule) {
	add := func() {
		for random.IntN(4) == 0 {
			*next++
			changed = append(changed, rule{number: *next, given: 1, guards: []string{"same"}})
		}
	}
	for _, r := range rules {
		add()
		switch random.IntN(7) {
		case 0:
			continue
		case 1:
			r.given += 1 + random.IntN(2)
		case 2:
			r.guards = append(slices.Clip(r.guards), side)
		case 3:
			r.edit = side
		}
		changed = append(changed, r)
	}
	add()
	return changed
}

func describe(given int, guards []string, conflict bool) string {
	return fmt.Sprint(given, slices.Sorted(slices.Values(guards)), conflict)
}

// expect applies the package's promises to the model.
func expect(base, ours, theirs []rule) map[string]string {
	find := func(rules []rule, number int) (rule, bool) {
		i := slices.IndexFunc(rules, func(r rule) bool { return r.number == number })
		if i < 0 {
			return rule{}, false
		}
		return rules[i], true
	}
	want := map[string]string{}
	for _, r := range slices.Concat(ours, theirs) {
		old, inBase := find(base, r.number)
		our, inOurs := find(ours, r.number)
		their, inTheirs := find(theirs, r.number)
		switch touched := !inBase || r.edit != "" || len(r.guards) > len(old.guards); {
		case !inOurs || !inTheirs:
			if touched {
				want[r.text()] = describe(r.given, r.guards, inBase)
			}
		case our.edit != "" && their.edit != "":
			want[r.text()] = describe(r.given, r.guards, true)
		default:
			r.edit = our.edit + their.edit
			guards := slices.Concat(our.guards, their.guards[len(old.guards):])
			want[r.text()] = describe(our.given+their.given-old.given, guards, false)
		}
	}
	return want
}

func TestRandomChangesMergeAsPromised(t *testing.T) {
	for seed := range uint64(1000) {
		random, next := rand.New(rand.NewPCG(seed, 1)), 0
		var base []rule
		for range random.IntN(8) {
			next++
			guards := []string{"same"}[:random.IntN(2)]
			base = append(base, rule{number: next, given: 1 + random.IntN(2), guards: guards})
		}
		ours, theirs := change(random, "left", &next, base), change(random, "right", &next, base)
		want := expect(base, ours, theirs)
		shape := random.IntN(len(shapes))
		file := reader.File{Role: entry.Correction, Text: write(shape, base)}
		for _, sides := range [][2][]rule{{ours, theirs}, {theirs, ours}} {
			merged := File(file, write(shape, sides[0]), write(shape, sides[1]))
			entries := reader.Read(reader.File{Role: entry.Correction, Text: merged}).Entries
			got := map[string]string{}
			for _, e := range entries {
				var guards []string
				for _, g := range e.Guards {
					guards = append(guards, strings.TrimSuffix(strings.TrimPrefix(g.Rule, "Bash("), ")"))
				}
				got[e.Text] = describe(e.Comment.Confirmations(), guards, e.Comment.Has(Conflict))
			}
			if !maps.Equal(got, want) || len(entries) != len(want) {
				t.Fatalf("seed %d:\n%s\n%s\n%s\n%s\ngot  %v\nwant %v",
					seed, file.Text, write(shape, sides[0]), write(shape, sides[1]), merged, got, want)
			}
		}
	}
}

// TestNoAddedWordIsLost holds for any markdown, however little sense it makes.
func TestNoAddedWordIsLost(t *testing.T) {
	forms := []string{
		"", "", "---", "```", "# W", "## W", "### W", "- W", "- 2027-01-02: W <!-- 10:00 by:user -->", "  - W", "W",
		"W:", "| W | b |", "|---|---|", "  - block: `Bash(W)`", "<!-- W -->", "name: W", "- Same", "1. W", "> W",
	}
	for seed := range uint64(2000) {
		random, next := rand.New(rand.NewPCG(seed, 2)), 0
		var added []string
		vary := func(old []string, prefix string) (lines []string) {
			for i := range len(old) + 1 {
				for random.IntN(3) == 0 || len(old) == 0 && random.IntN(8) > 0 {
					next++
					word := fmt.Sprintf("%s%dx", prefix, next)
					lines = append(lines, strings.ReplaceAll(forms[random.IntN(len(forms))], "W", word)+"\n")
					if prefix == "new" && strings.Contains(lines[len(lines)-1], word) {
						added = append(added, word)
					}
				}
				if i < len(old) && random.IntN(6) > 0 {
					lines = append(lines, old[i])
				}
			}
			return lines
		}
		base := vary(nil, "old")
		ours, theirs := strings.Join(vary(base, "new"), ""), strings.Join(vary(base, "new"), "")
		file := reader.File{Role: entry.Kind(random.IntN(entry.Kinds)), Text: strings.Join(base, "")}
		merged := File(file, ours, theirs)
		for _, word := range added {
			if !strings.Contains(merged, word) {
				t.Fatalf("seed %d loses %s: %q", seed, word, []string{file.Text, ours, theirs, merged})
			}
		}
	}
}

func BenchmarkFile(b *testing.B) {
	for _, size := range []int{1000, 10_000, 100_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			random, next := rand.New(rand.NewPCG(1, 3)), size
			base := make([]rule, size)
			for i := range base {
				base[i] = rule{number: i, given: 1}
			}
			file := reader.File{Role: entry.Correction, Text: write(0, base)}
			ours := write(0, change(random, "left", &next, base))
			theirs := write(0, change(random, "right", &next, base))
			for b.Loop() {
				File(file, ours, theirs)
			}
		})
	}
}
