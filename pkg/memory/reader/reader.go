// Package reader turns a markdown file into entries, however its author spells
// them, and says which bytes to change to add or alter one.
//
// Start with [Read]. It finds the file's lines and blocks, arranges the blocks
// under their headings, and decides for each heading whether it opens one entry
// (a record) or gathers several (a group). Structure decides first; the words
// in words.go settle what structure cannot. When neither does, the text is kept.
//
// The steps, and the files that take them:
//
//	text to lines         lines.go, frontmatter.go, comments.go, merge.go, guards.go
//	lines to blocks       markdown.go, blocks.go
//	blocks to sections    outline.go
//	sections to entries   classify.go, then records.go, loose.go, table.go or topic.go
//	what is no entry      aside.go, blank.go
//	an entry's details    dating.go, verified.go, short.go, archive.go
//	writing               insert.go, edit.go, lift.go, cut.go, tail.go
//
// A top-level item in heed's own form, "- YYYY-MM-DD: text", is taken literally,
// and one more of them at the end of a list of them changes how nothing else is
// read. [Tail] depends on that.
//
// Every function is pure and safe for parallel calls. docs/reading.md describes
// the shapes.
package reader

import (
	"cmp"
	"slices"

	"heed/pkg/memory/entry"
)

// A File is a memory file, decoded.
type File struct {
	// Name is the base name, which may hold a date.
	Name string
	Role entry.Kind
	// Text is UTF-8 without a byte-order mark, with its line ends as saved.
	// Invalid bytes pass through.
	Text string
}

// A Document is a file as read.
type Document struct {
	// Role is the file's, or Correction for a topic file of type feedback.
	Role  entry.Kind
	Topic Topic
	// Entries are in file order, duplicates included, without ID, Path or Scope.
	Entries []entry.Entry
	// Aside holds the passages that are no entries: templates, placeholders, and
	// text about the file itself. Each is marked Archived, to be found by a
	// search and never injected.
	Aside []entry.Entry
	// Body is a core or rule file as written, with "\n" line ends, less its
	// frontmatter, comments, guards, blank templates, merge markers and
	// archived sections.
	Body string
	// NewestFirst is the direction in which the file's dates mostly run.
	NewestFirst bool
	Problems    []Problem
	Tail        Tail

	source *reading // for cutting and lifting
}

// A Topic is what a file's frontmatter says of it.
type Topic struct{ Name, Description, Type string }

// A Problem is something in the file that a person should put right.
type Problem struct {
	Line       int
	Text, Hint string
	// Fault is set if something that the file asks for is not done.
	Fault bool
}

// maxProblems keeps a damaged file from burying the report on the others.
const maxProblems = 20

// Read never fails: what it cannot make sense of stays text.
func Read(f File) *Document { return &read(f).Document }

// A reading is a Document with what was learnt on the way, which writers need.
type reading struct {
	Document
	file   File
	lines  []line
	blocks []block
	places []place    // one for each entry
	groups []*section // the live sections that gather entries

	bodyStart int  // the first line after the frontmatter
	unclosed  int  // the first line of a fence or comment that never ends, or len(lines)
	dangling  bool // some "<!--" is still waiting for its "-->"

	lastByHand int  // the first line of the last block that has text and that heed did not write
	begun      bool // a dated entry, or one with a heading of its own, has been read

	fileDate    entry.Date     // from the frontmatter or the name
	order       order          // of day and month
	saysNewest  bool           // a note says that the newest entry comes first
	timesNamed  map[string]int // how many records or sections use each label and subheading
	saidNoOrder bool           // the unclear order of day and month has been reported
}

// A place is where an entry stands, in lines counted from zero.
type place struct {
	first, end int
	kind       blockKind // of its first block
	scope      *scope
	date       entry.Date // its own or a heading's, by which the file is ordered
	top        int        // the first line of the table or day that holds it
}

func read(f File) *reading {
	r := &reading{file: f, lines: splitLines(f.Text), timesNamed: map[string]int{}}
	r.Role, r.source = f.Role, r
	r.readFrontmatter()
	r.readBlocks()
	r.readEntries()
	r.reportStrayGuards()
	r.NewestFirst = r.runsBackwards()
	if r.Role == entry.Core || r.Role == entry.Rule {
		r.Body = r.body()
	}
	r.Tail = r.tail()
	slices.SortStableFunc(r.Problems, func(a, b Problem) int { return cmp.Compare(a.Line, b.Line) })
	return r
}

func (r *reading) readEntries() {
	r.Entries = make([]entry.Entry, 0, len(r.blocks))
	r.places = make([]place, 0, len(r.blocks))
	if named, ok := findDate(r.file.Name); ok && (r.fileDate == 0 || r.Role == entry.Daily) {
		r.fileDate = named.in(unsettled)
	}
	for _, b := range r.blocks {
		if b.kind != ownItem && b.kind != heading && b.kind != divider {
			r.lastByHand = b.first
		}
	}
	root := outline(r.lines, r.blocks)
	if !r.isFlat() {
		r.countNames(root)
	}
	sc := &scope{top: -1, preamble: true}
	for _, s := range []string{r.Topic.Name, r.Topic.Description} {
		if s != "" && !slices.Contains(sc.headings, s) {
			sc.headings = append(sc.headings, s)
		}
	}
	if n := r.readTopicBody(root, sc); n > 0 {
		root = outline(r.lines, r.blocks[n:])
	} else {
		r.markTitle(root)
	}
	r.readGroup(root, sc)
	if len(r.Entries) == 0 {
		r.readDescription(sc)
	}
}

// add completes an entry from the lines and the scope of its place.
func (r *reading) add(e entry.Entry, p place) {
	p.date = cmp.Or(e.Date, p.scope.date)
	r.begun = r.begun || p.kind == heading || p.date != 0 && p.kind != ownItem
	p.top = p.first
	if p.scope.top >= 0 {
		p.top = p.scope.top
	}
	e.Kind = r.Role
	e.Archived = e.Archived || p.scope.archived || r.Role == entry.Archive
	e.Headings = slices.Clip(p.scope.headings)
	if r.Role == entry.Daily && p.kind != ownItem {
		e.Date = cmp.Or(r.fileDate, e.Date)
	}
	if p.kind != ownItem {
		e.Text, e.Short = p.scope.banned(e.Text), p.scope.banned(e.Short)
	}
	if e.Short == e.Text {
		e.Short = ""
	}
	e.Line, e.Start, e.End = p.first+1, r.offset(p.first), r.offset(p.end)
	for i := p.first; i < p.end; i++ {
		l := &r.lines[i]
		e.Comment = cmp.Or(e.Comment, l.comment)
		if l.guard != nil {
			e.Guards, l.guard = append(e.Guards, *l.guard), nil
		}
	}
	if last := e.Comment.Get(entry.Until); last != "" && entry.ParseDate(last) == 0 {
		r.fault(p.first, "its last day cannot be read, so this entry never ends", "write it as until:YYYY-MM-DD")
	}
	r.noteVerified(&e, p)
	if r.Role != entry.Decision && r.Role != entry.Daily { // their date says when they happened
		e.Date = cmp.Or(e.Date, e.Verified)
	}
	e.Date = cmp.Or(e.Date, p.scope.date, r.fileDate)
	r.Entries, r.places = append(r.Entries, e), append(r.places, p)
}

// runsBackwards reports whether the dates fall more often than they rise, so that
// a few lines appended to a newest-first log do not turn it round.
func (r *reading) runsBackwards() bool {
	votes, last := 0, entry.Date(0)
	for _, p := range r.places {
		if p.date != 0 && !p.scope.archived {
			votes += cmp.Compare(cmp.Or(last, p.date), p.date)
			last = p.date
		}
	}
	return votes > 0 || votes == 0 && r.saysNewest
}

// isLog reports whether the file holds corrections or decisions. There the title
// and the opening words describe the file, while elsewhere they may be facts.
func (r *reading) isLog() bool { return r.Role == entry.Correction || r.Role == entry.Decision }

// isFlat reports whether every bullet and paragraph is an entry of its own.
func (r *reading) isFlat() bool {
	return r.Role == entry.Daily || r.Role == entry.Core || r.Role == entry.Rule
}

func (r *reading) report(i int, text, hint string) {
	r.note(Problem{Line: i + 1, Text: text, Hint: hint})
}

func (r *reading) fault(i int, text, hint string) {
	r.note(Problem{Line: i + 1, Text: text, Hint: hint, Fault: true})
}

func (r *reading) note(p Problem) {
	if len(r.Problems) < maxProblems {
		r.Problems = append(r.Problems, p)
	}
}
