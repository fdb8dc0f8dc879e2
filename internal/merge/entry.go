package merge

import (
	"slices"
	"strconv"
	"strings"

	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

// mergePiece joins two versions of one piece. base is nil if both sides added it.
func mergePiece(base, ours, theirs *piece) string {
	if base == nil && ours.text == theirs.text || base != nil && theirs.text == base.text {
		return ours.text
	}
	if base != nil && ours.text == base.text {
		return theirs.text
	}
	if ours.entry != nil {
		return mergeEntry(base, ours, theirs)
	}
	old := commonLines(ours.text, theirs.text)
	if base != nil {
		old = base.text
	}
	text, _ := mergeLines(old, ours.text, theirs.text)
	return text
}

func mergeEntry(base, ours, theirs *piece) string {
	ourText, theirText := ours.bare(), theirs.bare()
	// The same words saved or renewed on two days are one entry, with the later date.
	if ours.entry.Date != 0 && theirs.entry.Date != 0 && ours.entry.Identify() == theirs.entry.Identify() {
		latest := max(ours.entry.Date, theirs.entry.Date).String()
		ourText = strings.Replace(ourText, ours.entry.Date.String(), latest, 1)
		theirText = strings.Replace(theirText, theirs.entry.Date.String(), latest, 1)
	}
	old, oldComment, name := commonLines(ourText, theirText), entry.Comment(""), ours.entry.Identify()
	if base != nil {
		old, oldComment, name = base.bare(), base.entry.Comment, base.entry.Identify()
	}
	text, clashing := mergeLines(old, ourText, theirText)
	ourOpening, _, _ := strings.Cut(ourText, "\n")
	theirOpening, _, _ := strings.Cut(theirText, "\n")
	isText := func(line string) bool { return !ours.isGuard(line) && !theirs.isGuard(line) }
	if slices.ContainsFunc(clashing, isText) || base == nil && ourOpening != theirOpening {
		mark := name.String()[:8]
		both := withComment(ourText, ours.entry.Comment.With(Conflict, mark))
		if !ours.isItem() {
			both += "\n"
		}
		return both + withComment(theirText, theirs.entry.Comment.With(Conflict, mark))
	}
	comment := mergeComments(oldComment, ours.entry.Comment, theirs.entry.Comment)
	if given := confirmations(base, ours, theirs); given > 1 {
		comment = comment.With(entry.Confirmed, strconv.Itoa(given))
	} else {
		comment = comment.Without(entry.Confirmed)
	}
	if len(clashing) > 0 {
		comment = comment.With(Conflict, Guards)
	}
	return withComment(text, comment)
}

// confirmations counts how often an entry was given on either side.
func confirmations(base, ours, theirs *piece) int {
	our, their := ours.entry.Comment.Confirmations(), theirs.entry.Comment.Confirmations()
	if base != nil {
		return our + their - base.entry.Comment.Confirmations()
	}
	if ours.entry.Kind == entry.Decision || ours.entry.Kind == entry.Daily {
		return max(our, their)
	}
	// An entry that was saved once can be on both sides and not in the base, as after a cherry-pick.
	a, b := ours.entry, theirs.entry
	sameSaving := a.Date == b.Date && a.Comment.Minute() == b.Comment.Minute() &&
		a.Comment.Get(entry.Session) == b.Comment.Get(entry.Session)
	if sameSaving {
		return our + their - 1
	}
	return our + their
}

// mergeComments merges word by word. Where both sides set a key, the later day
// wins, and other words for the same thing are joined.
func mergeComments(base, ours, theirs entry.Comment) entry.Comment {
	merged := ours
	for word := range strings.FieldsSeq(string(base) + " " + string(theirs)) {
		key, _, _ := strings.Cut(word, ":")
		if _, err := strconv.Atoi(key); err == nil {
			continue // the time of day, which stays ours
		}
		was, our, their := lookUp(base, key), lookUp(ours, key), lookUp(theirs, key)
		chosen := choose(was, our, their)
		if our != was && their != was && key == entry.Also {
			words := strings.FieldsFunc(our.value+","+their.value, func(r rune) bool { return r == ',' })
			chosen = setting{strings.Join(slices.Compact(slices.Sorted(slices.Values(words))), ","), true}
		} else if our != was && their != was && (key == entry.Checked || key == entry.Until) {
			chosen = setting{max(our.value, their.value), our.present && their.present}
		}
		switch {
		case !chosen.present:
			merged = merged.Without(key)
		case chosen.value == "":
			merged = merged.Marked(key)
		default:
			merged = merged.With(key, chosen.value)
		}
	}
	return merged
}

// A setting is what a comment says of one key or mark.
type setting struct {
	value   string
	present bool
}

func lookUp(c entry.Comment, key string) setting {
	value, present := c.Lookup(key)
	return setting{value, present}
}

// edits reports whether a piece differs from its old version by more than a
// confirmation. A guard that fires confirms, and must not undo its own removal.
func (p *piece) edits(old *piece) bool {
	if p.entry == nil || old.entry == nil || p.text == old.text {
		return p.text != old.text
	}
	marks := func(c entry.Comment) entry.Comment { return c.Without(entry.Confirmed).Without(entry.Checked) }
	return p.bare() != old.bare() || marks(p.entry.Comment) != marks(old.entry.Comment)
}

// isGuard reports whether a line of the piece is one of its guards.
func (p *piece) isGuard(line string) bool {
	lines := slices.Collect(strings.Lines(p.text))
	return slices.ContainsFunc(p.entry.Guards, func(g entry.Guard) bool {
		n := g.Line - p.entry.Line
		return n >= 0 && n < len(lines) && lines[n] == line
	})
}

// bare returns the piece's text without heed's comment.
func (p *piece) bare() string {
	for from := 0; p.entry.Comment != ""; {
		before, rest, _ := strings.Cut(p.text[from:], "<!--")
		inside, after, closed := strings.Cut(rest, "-->")
		if !closed {
			break
		}
		if slices.Equal(strings.Fields(inside), strings.Fields(string(p.entry.Comment))) {
			before = strings.TrimRight(p.text[:from]+before, " \t")
			if strings.HasSuffix(before, "\n") {
				after = strings.TrimPrefix(after, "\n")
			}
			return before + after
		}
		from = len(p.text) - len(after)
	}
	return p.text
}

// withComment puts a comment at the end of the first line of an entry that has none.
func withComment(text string, c entry.Comment) string {
	if c == "" {
		return text
	}
	comment := "<!-- " + string(c) + " -->"
	line, rest, _ := strings.Cut(text, "\n")
	if plain.IsFence(line) {
		return text + comment + "\n"
	}
	// After a row's last bar, a comment would be a cell too many.
	if cells, ok := strings.CutSuffix(strings.TrimRight(line, " "), "|"); ok {
		return strings.TrimRight(cells, " ") + " " + comment + " |\n" + rest
	}
	return line + " " + comment + "\n" + rest
}
