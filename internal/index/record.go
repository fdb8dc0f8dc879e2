package index

import (
	"heed/internal/problem"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// A record says what a file held when it was last read, and where its entries are.
type record struct {
	key   uint64 // of the file's path, role and scope
	stamp uint64
	// settled is false if the file could have changed without its stamp.
	settled bool
	size    int
	sum     uint64 // of the content
	// lineage is the same for records that differ only by appended entries.
	lineage uint64

	role        entry.Kind
	newestFirst bool
	// hasGuards and hasFaults save reading the details of most files.
	hasGuards, hasFaults bool
	terms                int
	spans                []span
	details              ref

	level int
}

// A span is a run of one file's entries in a layer.
type span struct{ level, first, count int }

func (r *record) encode(e *encoder) {
	for _, hash := range [...]uint64{r.key, r.stamp, r.sum, r.lineage} {
		e.hash(hash)
	}
	e.bool(r.settled)
	e.bool(r.newestFirst)
	e.bool(r.hasGuards)
	e.bool(r.hasFaults)
	e.ref(r.details)
	for _, n := range [...]int{r.size, int(r.role), r.terms, len(r.spans)} {
		e.int(n)
	}
	for _, s := range r.spans {
		e.int(s.level)
		e.int(s.first)
		e.int(s.count)
	}
}

// decode takes the room for its spans from pool, and returns what is left.
func (r *record) decode(d *decoder, level int, pool []span) []span {
	*r = record{
		key: d.hash(), stamp: d.hash(), sum: d.hash(), lineage: d.hash(),
		settled: d.bool(), newestFirst: d.bool(), hasGuards: d.bool(), hasFaults: d.bool(), details: d.ref(),
		size: d.int(), role: entry.Kind(d.int()), terms: d.int(), level: level,
	}
	for n := d.int(); n > 0; n-- {
		pool = append(pool, span{d.int(), d.int(), d.int()})
	}
	r.spans = pool[:len(pool):len(pool)]
	return pool[len(pool):]
}

// Details is what is known of a file besides its entries.
type Details struct {
	Topic reader.Topic
	// Body is a core or rules file as written, if it could fit a briefing.
	Body string
	// Characters is the length of the file's text.
	Characters int
	Guards     []Guard
	// Faults keep part of the file from working. Other problems are left to doctor.
	Faults []*problem.Problem
	Tail   reader.Tail
}

// A Guard is a guard with the place of its correction among the file's entries.
type Guard struct {
	entry.Guard
	Entry int
}

func (t *Details) encode(e *encoder) {
	for _, s := range [...]string{t.Topic.Name, t.Topic.Description, t.Topic.Type, t.Body} {
		e.string(s)
	}
	e.int(t.Characters)
	e.bool(t.Tail.Open)
	e.bool(t.Tail.Archived)
	e.int(t.Tail.Line)
	e.int(int(t.Tail.Date))
	e.strings(t.Tail.Headings)
	e.int(len(t.Guards))
	for _, g := range t.Guards {
		e.guard(g.Guard)
		e.int(g.Entry)
	}
	e.int(len(t.Faults))
	for _, p := range t.Faults {
		e.int(p.Line)
		e.string(p.Hint)
		e.string(p.Err.Error())
	}
}

func decodeDetails(d decoder, path string) *Details {
	t := &Details{
		Topic: reader.Topic{Name: d.string(), Description: d.string(), Type: d.string()},
		Body:  d.string(), Characters: d.int(),
		Tail: reader.Tail{
			Open: d.bool(), Archived: d.bool(), Line: d.int(), Date: entry.Date(d.int()), Headings: d.strings(),
		},
	}
	t.Guards = make([]Guard, d.int())
	for i := range t.Guards {
		t.Guards[i] = Guard{d.guard(), d.int()}
	}
	for n := d.int(); n > 0; n-- {
		t.Faults = append(t.Faults, problem.At(path, d.int(), d.string(), d.string()))
	}
	return t
}
