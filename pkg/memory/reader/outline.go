package reader

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// A section is a heading with all that stands under it. The root has no heading.
type section struct {
	level       int
	text        string // the heading as written
	title       string // the same without its opening date
	name        string // the title as it is looked up
	writtenDate writtenDate
	hasDate     bool
	hasID       bool
	generic     bool    // see saysNothing
	isTitle     bool    // of the file
	blocks      []block // from the heading to the end of the last child
	body        []block // between the heading and the first child
	children    []*section
}

// A scope is what the headings above an entry give it.
type scope struct {
	headings   []string
	date       entry.Date
	archived   bool
	underGuide bool     // under the heading of a template or a how-to, though no part of it
	title      *section // the file's, if there is one
	preamble   bool     // no heading but the title, and no list, has come yet
	ban        string   // the innermost of the headings that forbids, in corrections
	leadIn     *block   // the line that heads the list, such as "Never:", if there is one
	subject    *section // the innermost section that says what its entries are about
	top        int      // the line of the heading that gives the date, or -1
}

// outline arranges blocks under their headings.
func outline(lines []line, blocks []block) *section {
	root := &section{blocks: blocks}
	root.divide(lines, blocks)
	return root
}

func (s *section) divide(lines []line, rest []block) {
	upTo := func(from, level int) int {
		for from < len(rest) && (rest[from].kind != heading || rest[from].level > level) {
			from++
		}
		return from
	}
	const deepest = 6
	at := upTo(0, deepest)
	s.body = rest[:at]
	for at < len(rest) {
		end := upTo(at+1, rest[at].level)
		child := newSection(headingText(lines[rest[at].first].text))
		child.level, child.blocks = rest[at].level, rest[at:end]
		child.divide(lines, rest[at+1:end])
		s.children, at = append(s.children, child), end
	}
}

func newSection(text string) *section {
	s := &section{text: text, title: text}
	if o, ok := cutOpening(text); ok {
		s.writtenDate, s.hasDate, s.title = o.writtenDate, true, o.rest
	} else if found, ok := findDate(text); ok {
		s.writtenDate = found
		before := strings.ToLower(trimEnd(text[:s.writtenDate.start]))
		word := strings.TrimLeft(before[strings.LastIndexByte(before, ' ')+1:], "([")
		s.hasDate = !among(deadlines, word) && !among("|by|before|after|from|", word)
	}
	_, s.hasID = cutID(s.title)
	s.name = nameOf(s.title)
	if s.hasDate && s.title == text {
		s.name = nameOf(text[:s.writtenDate.start] + skipClock(text[s.writtenDate.end:]))
	}
	s.generic = s.saysNothing()
	return s
}

func headingText(s string) string {
	s = trimStart(s)
	if rest := strings.TrimLeft(s, "#"); rest == "" || rest[0] == ' ' || rest[0] == '\t' {
		s = rest
		if open := strings.TrimRight(s, "#"); strings.HasSuffix(open, " ") {
			s = open
		}
	}
	s, _ = unbold(trim(s))
	return s
}

func (s *section) first() int { return s.blocks[0].first }

func (s *section) end() int { return s.blocks[len(s.blocks)-1].end }

// saysNothing reports whether the heading says nothing of its entries: "Active",
// "Lessons learned", a date, "March 2026".
func (s *section) saysNothing() bool {
	if s.hasID {
		return false
	}
	word, rest := cutWord(s.name)
	numbered := startsWithDigit(trimStart(rest)) && !hasWords(strings.TrimLeft(rest, " 0123456789"))
	if numbered && (monthNamed(word) != 0 || among("|q|week|sprint|", word)) {
		return true
	}
	return onlyWords(s.name, genericWords, listNouns, weekdays) && !isField(s.name)
}

// markTitle finds the heading that names the file, which is no entry's own.
func (r *reading) markTitle(root *section) {
	if len(root.children) == 0 {
		return
	}
	s := root.children[0]
	if s.level != 1 || s.blocks[0].markedEntry || slices.ContainsFunc(root.body, isOwn) {
		return
	}
	if r.isLog() && !s.generic && !mentions(s.text, listNouns) {
		another := len(root.children) > 1 && r.hasFields(s)
		if s.title != s.text || s.hasID || opensWithRule(s.text) || forbids(s.text) || another {
			return
		}
	}
	s.isTitle = true
}

// enter returns the scope of the entries that a section gathers.
func (r *reading) enter(s *section, outer *scope) *scope {
	sc := *outer
	sc.preamble, sc.leadIn = s.isTitle, nil
	if s.isTitle {
		sc.title = s
	}
	if s.hasDate && (!s.isTitle || s.generic) {
		sc.date = r.resolve(s.writtenDate, s.first())
		if sc.top < 0 && !s.isTitle {
			sc.top = s.first()
		}
	}
	if !s.isTitle && r.marksArchive(s.text) {
		sc.archived = true
		r.omit(s.first(), s.end())
	}
	if !s.isTitle && !s.generic && !s.hasDate {
		sc.subject = s
	}
	addsNothing := s.name == "" || s.hasDate && s.generic || r.isLog() && s.generic ||
		s.isTitle && (r.isLog() || r.Role == entry.Daily || s.generic) || slices.Contains(sc.headings, s.title)
	if !addsNothing {
		r.head(&sc, s.title)
	}
	return &sc
}

func (r *reading) head(sc *scope, heading string) {
	sc.headings = append(slices.Clip(sc.headings), heading)
	if r.Role == entry.Correction && forbids(heading) {
		sc.ban = strings.Trim(heading, "*_:： ")
	}
}

// banned returns a correction's text with the heading that forbids it, so that
// it says the same wherever it is shown, compared or copied.
func (sc *scope) banned(text string) string {
	if sc.ban == "" || text == "" || mentions(firstWords(text), negations) {
		return text
	}
	return sc.ban + ": " + text
}

func firstWords(text string) string {
	fields := strings.Fields(text[:min(len(text), 40)])
	return strings.Join(fields[:min(len(fields), 2)], " ")
}
