package index

import (
	"encoding/binary"

	"heed/pkg/memory/entry"
)

// damage is the panic that a failed read of the cache raises. It never leaves
// the package: the index is rebuilt and the read repeated.
type damage struct{}

type encoder []byte

func (e *encoder) int(n int)     { *e = binary.AppendUvarint(*e, uint64(n)) }
func (e *encoder) hash(n uint64) { *e = binary.LittleEndian.AppendUint64(*e, n) }
func (e *encoder) ref(r ref)     { e.int(r.offset); e.int(r.length) }

func (e *encoder) string(s string) {
	e.int(len(s))
	*e = append(*e, s...)
}

func (e *encoder) bool(b bool) {
	if b {
		e.int(1)
	} else {
		e.int(0)
	}
}

func (e *encoder) strings(list []string) {
	e.int(len(list))
	for _, s := range list {
		e.string(s)
	}
}

func (e *encoder) guard(g entry.Guard) {
	e.string(string(g.Action))
	e.string(g.Rule)
	e.int(g.Line)
	e.int(len(g.Conditions))
	for _, c := range g.Conditions {
		e.string(c.Word)
		e.string(c.Value)
	}
}

// A decoder reads a blob that has passed its checksum. Strings share its bytes.
type decoder string

func (d *decoder) int() int {
	var n uint64
	for i, shift := 0, 0; i < len(*d); i, shift = i+1, shift+7 {
		n |= uint64((*d)[i]&0x7f) << shift
		if (*d)[i] < 0x80 {
			*d = (*d)[i+1:]
			return int(n)
		}
	}
	panic(damage{})
}

func (d *decoder) take(n int) string {
	if n < 0 || n > len(*d) {
		panic(damage{})
	}
	s := (*d)[:n]
	*d = (*d)[n:]
	return string(s)
}

func (d *decoder) string() string { return d.take(d.int()) }
func (d *decoder) bool() bool     { return d.int() != 0 }
func (d *decoder) hash() uint64   { return binary.LittleEndian.Uint64([]byte(d.take(8))) }
func (d *decoder) ref() ref       { return ref{d.int(), d.int()} }

func (d *decoder) strings() []string {
	var list []string
	for n := d.int(); n > 0; n-- {
		list = append(list, d.string())
	}
	return list
}

func (d *decoder) guard() entry.Guard {
	g := entry.Guard{Action: entry.Action(d.string()), Rule: d.string(), Line: d.int()}
	for n := d.int(); n > 0; n-- {
		g.Conditions = append(g.Conditions, entry.Condition{Word: d.string(), Value: d.string()})
	}
	return g
}
