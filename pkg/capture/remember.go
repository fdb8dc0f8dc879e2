package capture

import (
	"cmp"
	"slices"
	"strings"

	"heed/internal/plain"
)

// Remembered returns the masked rules of a prompt that begins "remember:",
// "correction:" or "personal:", and whether it was the last of these.
//
// A rule ends at a blank line, since a task often follows. A lead-in takes what
// follows it, and each item of a list is a rule of its own.
func Remembered(prompt string) (rules []string, personal bool) {
	prompt = strings.TrimSpace(prompt)
	text := cmp.Or(afterLabel(prompt, "remember"), afterLabel(prompt, "correction"))
	if text == "" {
		text = afterLabel(prompt, "personal")
		personal = text != ""
	}
	lines := strings.Split(safe(text), "\n")
	lead, rest := "", lines
	for len(rest) > 0 && strings.TrimSpace(rest[0]) != "" && !opensList(lead, rest[0]) {
		lead, rest = strings.TrimSpace(lead+" "+rest[0]), rest[1:]
	}
	var items []string
	if leadsIn(lead) {
		items = listItems(rest)
	}
	switch {
	case len(items) == 0:
		items, lead = []string{lead}, ""
	case announces(lead):
		lead = ""
	}
	for _, item := range items {
		if rule := safe(plain.Line(lead + " " + item)); rule != "" {
			rules = append(rules, rule)
		}
	}
	return rules, personal
}

func opensList(lead, line string) bool {
	_, bulleted := unbullet(strings.TrimSpace(line))
	return bulleted && leadsIn(lead)
}

func leadsIn(lead string) bool { return strings.HasSuffix(lead, ":") || announces(lead) }

// announces reports whether a lead-in only says that rules follow. Any other,
// such as "never touch:", is part of each rule.
func announces(lead string) bool {
	const words = ",|these|this|those|the|following|follow|here|are|is|my|our|some|a|few|new|more|two|three|four|" +
		"five|all|of|please|rule|rules|things|points|corrections|conventions|guidelines|preferences"
	return !slices.ContainsFunc(normalWords(lead), func(word string) bool { return !oneOf(word, words) })
}

// listItems returns the items of the list that lines begin with, each with its
// indented lines. Where there is no list, the first paragraph is the one item.
func listItems(lines []string) (items []string) {
	indent, inList := 0, false
	for _, raw := range lines {
		depth := len(raw) - len(strings.TrimLeft(raw, " \t"))
		text, bulleted := unbullet(strings.TrimSpace(raw))
		switch {
		case text == "" && (inList || items == nil), plain.IsFence(text):
		case items == nil:
			items, indent, inList = []string{text}, depth, bulleted
		case inList && bulleted && depth <= indent:
			items = append(items, text)
		case text == "", inList && depth <= indent:
			return items
		default:
			items[len(items)-1] += " " + text
		}
	}
	return items
}
