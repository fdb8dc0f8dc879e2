// Package patch records a change to a text by lines, so that it can be taken
// back after others have changed the text too. A patch holds no secret: its
// lines are masked, and are compared with masked lines.
package patch

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"heed/internal/secret"
)

// A Hunk replaces some lines by others.
type Hunk struct {
	// Line counts the lines before it in the new text. Anchor is the last of them.
	Line           int
	Anchor         string
	Removed, Added []string
}

// split returns the lines of a text, masked. A text that ends in a newline has
// an empty last line.
func split(text string) []string {
	lines := strings.Split(text, "\n")
	masked := strings.Split(secret.Mask(text), "\n")
	if len(masked) == len(lines) {
		return masked
	}
	// A private key spans lines, none of which looks secret alone.
	kept := map[string]bool{}
	for _, line := range masked {
		kept[line] = true
	}
	for i, line := range lines {
		lines[i] = secret.Mask(line)
		if lines[i] == line && !kept[line] {
			lines[i] = "[masked]"
		}
	}
	return lines
}

// Make returns the hunks that lead from one text to another.
func Make(before, after string) []Hunk {
	skipped := untouched(before, after)
	old, now := split(before[skipped:]), split(after[skipped:])
	same, above := 0, strings.Count(before[:skipped], "\n")
	for same < min(len(old), len(now))-1 && old[same] == now[same] {
		same++
	}
	join := func(lines []string) []byte { return []byte(strings.Join(lines[same:], "\n") + "\n") }
	unified := strings.Split(string(diff.Diff("", join(old), "", join(now))), "\n")
	var hunks []Hunk
	line, open := 0, false
	for _, text := range unified[min(len(unified), 3):] {
		switch {
		case strings.HasPrefix(text, "@@"):
			_, position, _ := strings.Cut(text, "+")
			position, _, _ = strings.Cut(position, ",")
			line, _ = strconv.Atoi(position)
			line, open = same+line-1, false
		case text == "" || text[0] == ' ':
			line, open = line+1, false
		default:
			if !open {
				hunks, open = append(hunks, Hunk{Line: line}), true
			}
			h := &hunks[len(hunks)-1]
			if h.Line > 0 {
				h.Anchor = now[h.Line-1]
			}
			if text[0] == '-' {
				h.Removed = append(h.Removed, text[1:])
			} else {
				h.Added, line = append(h.Added, text[1:]), line+1
			}
		}
	}
	for i := range hunks {
		hunks[i].Line += above
	}
	return hunks
}

// untouched returns the length of the lines at the start that can be passed
// over: those so far above the first change that no private key reaches it.
func untouched(before, after string) int {
	const step = 16 << 10
	n := 0
	for n+step <= min(len(before), len(after)) && before[n:n+step] == after[n:n+step] {
		n += step
	}
	return strings.LastIndexByte(before[:max(n-step, 0)], '\n') + 1
}

// Revert takes hunks back. It returns the new text, the lines that it took
// out, and those that it left because somebody has changed them since.
func Revert(text string, hunks []Hunk) (reverted string, taken, left []string) {
	lines, masked := strings.Split(text, "\n"), split(text)
	replace := func(at, count int, with []string) {
		taken = slices.Concat(masked[at:at+count], taken)
		lines = slices.Replace(lines, at, at+count, with...)
		masked = slices.Replace(masked, at, at+count, with...)
	}
	for _, h := range slices.Backward(hunks) {
		if at := h.find(masked, h.Added); at >= 0 && !h.orphans(masked, at+len(h.Added), h.Added) {
			replace(at, len(h.Added), h.Removed)
			continue
		}
		// Others' lines lie between the added ones, or some were changed.
		restore := h.Removed
		for _, block := range slices.Backward(blocks(h.Added)) {
			if at := h.find(masked, block); at >= 0 && !h.orphans(masked, at+len(block), block) {
				replace(at, len(block), restore)
				restore = nil
			} else {
				left = append(left, block[0])
			}
		}
	}
	return strings.Join(lines, "\n"), taken, left
}

// find returns where the block stands: after the anchor if it can, and nearest
// to where it was written.
func (h *Hunk) find(lines, block []string) int {
	best, least := -1, 0
	for at := 0; at+len(block) <= len(lines); at++ {
		if !slices.Equal(lines[at:at+len(block)], block) {
			continue
		}
		distance := max(at-h.Line, h.Line-at)
		if at == 0 && h.Line > 0 || at > 0 && lines[at-1] != h.Anchor {
			distance += len(lines)
		}
		if best < 0 || distance < least {
			best, least = at, distance
		}
	}
	return best
}

// orphans reports whether taking out a list item would hand the lines nested
// under it since, such as a guard, to the item before.
func (h *Hunk) orphans(lines []string, end int, block []string) bool {
	addedItem := len(h.Removed) == 0 && len(block) > 0 && strings.HasPrefix(block[0], "- ")
	return addedItem && end < len(lines) && strings.HasPrefix(lines[end], "  - ")
}

// blocks groups each line that is not blank with the indented ones under it.
func blocks(lines []string) (all [][]string) {
	for _, line := range lines {
		switch {
		case strings.TrimSpace(line) == "":
		case len(all) > 0 && (line[0] == ' ' || line[0] == '\t'):
			all[len(all)-1] = append(all[len(all)-1], line)
		default:
			all = append(all, []string{line})
		}
	}
	return all
}
