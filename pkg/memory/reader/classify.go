package reader

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// maxFields bounds a run of sibling headings that make one entry.
const maxFields = 12

// readSiblings reads each section as one entry, as part of one, or as a group.
func (r *reading) readSiblings(list []*section, sc *scope) {
	pairs := map[[2]string]int{}
	for i := 1; i < len(list) && len(list) > 3; i++ { // two rounds of two fields are the least that repeats
		pairs[[2]string{list[i-1].name, list[i].name}]++
	}
	for len(list) > 0 {
		s, n := list[0], 1
		if guide := r.guideLength(s); guide > 0 {
			r.setAside(s.blocks[:guide], sc)
			r.readRest(s.blocks[guide:], sc, true)
		} else if fields := r.recordLength(list, pairs, sc); fields > 0 {
			r.readRecord(list[:fields], sc)
			n = fields
		} else {
			r.readGroup(s, r.enter(s, sc))
		}
		list = list[n:]
	}
}

func (r *reading) readGroup(s *section, sc *scope) {
	if !sc.archived && sc.subject == nil {
		r.groups = append(r.groups, s)
	}
	r.readLoose(s.body, sc)
	r.readSiblings(s.children, sc)
}

// readRest reads what is left of a section as if its heading were not there.
func (r *reading) readRest(blocks []block, outer *scope, underGuide bool) {
	rest, sc := outline(r.lines, blocks), *outer
	sc.preamble = false
	loose := sc
	loose.underGuide = underGuide
	r.readLoose(rest.body, &loose)
	r.readSiblings(rest.children, &sc)
}

// recordLength returns how many sections at the head of list make one entry.
// pairs counts how often one heading follows another among the siblings.
func (r *reading) recordLength(list []*section, pairs map[[2]string]int, sc *scope) int {
	s := list[0]
	if r.isFlat() || s.isTitle || r.onlyArchive(s.name) && !s.hasDate {
		return 0
	}
	if s.blocks[0].markedEntry {
		return 1
	}
	if slices.ContainsFunc(s.blocks[:min(len(s.blocks), 2)], isMarked) {
		return 0
	}
	if !r.isLog() && r.characters(s.first(), s.handWrittenEnd()) > 2*maxNote {
		return 0
	}
	// Sibling headings are fields if their names are known, or come round again
	// in the same order.
	n, isEntry := 1, statesEntry(s.name) || s.namesOneEntry()
	for ; n < min(len(list), maxFields); n++ {
		next := list[n]
		brief := wordCount(next.name) <= 3 && wordCount(s.name) <= 3
		repeats := pairs[[2]string{list[n-1].name, next.name}] > 1 && brief && !next.generic && !s.namesOneEntry()
		known := isField(next.name) && (s.namesOneEntry() || isField(s.name))
		if next.hasDate || next.hasID || next.level != s.level || !known && !repeats || isMarked(next.blocks[0]) ||
			slices.ContainsFunc(list[:n], func(seen *section) bool { return seen.name == next.name }) {
			break
		}
		isEntry = isEntry || repeats || statesEntry(next.name)
	}
	switch {
	case n > 1 && isEntry:
		return n
	case r.isRecord(s, sc):
		return 1
	}
	return 0
}

func (s *section) handWrittenEnd() int {
	if i := slices.IndexFunc(s.blocks, isOwn); i > 0 {
		return s.blocks[i-1].end
	}
	return s.end()
}

// statesEntry reports whether a label is that of an entry's main field.
func statesEntry(name string) bool {
	kind := kindOf(name)
	return (kind == ruleField || kind == decisionField) && !opensWithRule(name)
}

// statesRule reports whether a section's own body has a rule or a decision.
func (r *reading) statesRule(s *section) bool {
	return slices.ContainsFunc(s.body, func(b block) bool { return slices.ContainsFunc(r.labels(b), statesEntry) })
}

// namesOneEntry reports whether the heading has an id, or a date and a title.
func (s *section) namesOneEntry() bool { return s.hasID || s.hasDate && !s.generic }

// isRecord reports whether a section is one entry, titled by its heading.
func (r *reading) isRecord(s *section, sc *scope) bool {
	if len(s.children) > 0 {
		return r.childrenAreFields(s) || !s.generic && r.hasFields(s) && (!s.hasDate || r.statesRule(s))
	}
	body := s.body
	for len(body) > 0 && body[len(body)-1].kind == divider {
		body = body[:len(body)-1]
	}
	switch {
	case s.generic:
		return s.hasDate && r.hasFields(s)
	case len(body) == 0 || body[0].kind == ownItem:
		guarded := r.lines[s.blocks[0].end-1].guard != nil
		sentence := wordCount(s.title) >= 3 && (opensWithRule(s.title) || endsSentence(s.title))
		return guarded || r.isLog() && (s.namesOneEntry() && hasWords(s.withoutID()) || sentence && len(body) == 0)
	case r.hasFields(s):
		return true
	case r.listsDates(body) && (body[0].kind != prose || opensWithDate(r.lead(body[0])) || r.leadsList(body)):
		return false
	case r.listsClaims(body) && !s.hasID && s.title == s.text && !s.statesChoice():
		return false
	case s.namesOneEntry():
		return true
	case !r.isLog() || mentions(s.name, listNouns) || body[0].kind == tableHead:
		return false
	case body[0].kind == item:
		// The bullets are reasons only if the heading is the decision.
		return r.Role == entry.Decision && wordCount(unmarked(s.title)) >= 3 && s.statesChoice()
	}
	// A word or two name a subject, unless they give an order or a day's decision.
	title := unmarked(s.title)
	brief := wordCount(title) == 2 && (opensWithRule(title) || r.Role == entry.Decision && sc.date != 0)
	return (wordCount(title) >= 3 || brief || kindOf(s.name) == decisionField) && !r.leadsList(body)
}

// statesChoice tells a heading such as "Use SQLite for the cache" from a subject.
func (s *section) statesChoice() bool {
	title := unmarked(s.title)
	word, _ := cutWord(nameOf(title))
	return opensWithRule(title) || endsSentence(title) || among(choiceVerbs, word) || mentions(title, choicePhrases)
}

// listsClaims reports whether there are bullets, and each opens with a statement in bold.
func (r *reading) listsClaims(body []block) bool {
	isOther := func(b block) bool {
		rest, bold := strings.CutPrefix(r.lead(b), "**")
		claim, _, _ := strings.Cut(rest, "**")
		return b.kind == item && (!bold || wordCount(claim) < 3)
	}
	isItem := func(b block) bool { return b.kind == item }
	return slices.ContainsFunc(body, isItem) && !slices.ContainsFunc(body, isOther)
}

func (s *section) withoutID() string {
	title, _ := cutID(s.title)
	return title
}

// listsDates reports whether the blocks are a log of their own.
func (r *reading) listsDates(body []block) bool {
	n, all := 0, 0
	for _, b := range body {
		if b.kind != ownItem {
			all++
		}
		isText := b.kind == item || b.kind == prose || b.kind == tableRow
		if isText && setsDateApart(strings.TrimLeft(r.lead(b), "| ")) {
			n++
		}
	}
	return n > 1 && 2*n >= all
}

func (r *reading) childrenAreFields(s *section) bool {
	if s.generic && !s.hasDate {
		return false
	}
	fields, isEntry := 0, s.namesOneEntry()
	var seen []string
	for _, c := range s.children {
		if c.hasDate || c.hasID || slices.Contains(seen, c.name) || len(seen) > 2*maxFields {
			return false
		}
		seen = append(seen, c.name)
		switch {
		case isField(c.name):
			fields, isEntry = fields+1, isEntry || !opensWithRule(c.name) && kindOf(c.name) != storyField
		case s.generic || wordCount(c.name) > 3 || r.hasFields(c):
		case s.namesOneEntry():
			fields++
		case r.isLog() && r.timesNamed["#"+c.name] > 1 && !opensWithRule(c.name):
			fields, isEntry = fields+1, isEntry || wordCount(s.title) >= 3
		}
	}
	return isEntry && 2*fields > len(s.children) || s.namesOneEntry() && r.hasFields(s)
}

// hasFields reports whether a section's body is the labelled parts of one
// thing: its labels are known, or other sections have them too, and none comes
// twice. Bullets that each open with their own subject are not that.
func (r *reading) hasFields(s *section) bool {
	known, shared, plain := 0, 0, 0
	var seen []string
	for _, b := range s.body {
		names := r.labels(b)
		if len(names) == 0 && b.kind == item {
			if len(seen) == 0 {
				return false
			}
			plain++
		}
		for _, name := range names {
			switch {
			case slices.Contains(seen, name) && isField(name), len(seen) > 2*maxFields:
				return false
			case isField(name) && !opensWithRule(name):
				known++
			case r.timesNamed[name] > 1:
				shared++
			}
			seen = append(seen, name)
		}
	}
	return known+shared >= 2 || known == 1 && len(seen) == 1 && plain == 0 && r.isLog() && !s.generic
}

// labels returns the names of the labels at the top level of a block.
func (r *reading) labels(b block) (names []string) {
	end := b.end
	switch b.kind {
	case item, tableRow:
		end = b.first + 1
	case prose:
	default:
		return nil
	}
	for _, l := range r.lines[b.first:end] {
		if name := labelName(unmarked(l.text)); name != "" && !l.hidden {
			names = append(names, name)
		}
	}
	return names
}

// countNames fills timesNamed, by which fields are known in any language.
func (r *reading) countNames(s *section) {
	for _, c := range s.children {
		r.timesNamed["#"+c.name]++
		var names []string
		for _, b := range c.body {
			names = append(names, r.labels(b)...)
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			r.timesNamed[name]++
		}
		r.countNames(c)
	}
}
