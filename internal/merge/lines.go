package merge

import (
	"slices"
	"strconv"
	"strings"
)

// lineVersion cuts the text of one piece into a piece for each line.
func lineVersion(text string) *version {
	v, count := &version{}, map[string]int{}
	for line := range strings.Lines(text) {
		count[line]++
		v.pieces = append(v.pieces, &piece{key: line + strconv.Itoa(count[line]), text: line})
	}
	v.index()
	return v
}

// mergeLines merges the lines inside one piece. Where both sides replaced one
// line, each in its own way, both replacements stay and are returned as clashing.
func mergeLines(baseText, ourText, theirText string) (merged string, clashing []string) {
	base, ours, theirs := lineVersion(baseText), lineVersion(ourText), lineVersion(theirText)
	inAll := func(key string) bool { return base.has(key) && ours.has(key) && theirs.has(key) }
	oldRuns, ourRuns, theirRuns := runs(base.pieces, inAll), runs(ours.pieces, inAll), runs(theirs.pieces, inAll)
	var text strings.Builder
	writeRun := func(anchor string) {
		our := slices.DeleteFunc(ourRuns[anchor], func(p *piece) bool { return base.has(p.key) })
		their := slices.DeleteFunc(theirRuns[anchor], func(p *piece) bool { return base.has(p.key) || ours.has(p.key) })
		goneFromBoth := func(p *piece) bool { return !ours.has(p.key) && !theirs.has(p.key) }
		onlyOurs := func(p *piece) bool { return !theirs.has(p.key) }
		bothAdded := len(their) > 0 && slices.ContainsFunc(our, onlyOurs)
		clash := bothAdded && slices.ContainsFunc(oldRuns[anchor], goneFromBoth)
		// The side that replaced the first of these lines goes first.
		if old := oldRuns[anchor]; len(old) > 0 && ours.has(old[0].key) {
			our, their = their, our
		}
		for _, p := range slices.Concat(our, their) {
			text.WriteString(p.text)
			if clash {
				clashing = append(clashing, p.text)
			}
		}
	}
	writeRun("")
	for _, p := range ours.pieces {
		if inAll(p.key) {
			text.WriteString(p.text)
			writeRun(p.key)
		}
	}
	return text.String(), clashing
}

// commonLines stands in for the base of a piece that both sides added.
func commonLines(ours, theirs string) string {
	var common strings.Builder
	other := lineVersion(theirs)
	for _, p := range lineVersion(ours).pieces {
		if other.has(p.key) {
			common.WriteString(p.text)
		}
	}
	return common.String()
}
