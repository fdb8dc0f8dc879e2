package view

import (
	"slices"

	"heed/internal/index"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// A shortlist has the files that bear on tool calls, in a memory where many do not.
//
//easyjson:json
type shortlist memory.Shortlist

// CorrectionsIndex returns an index that has all the corrections and guards. It has
// no logs, so that one which has just grown costs a tool call nothing. The caller closes it.
func (v *View) CorrectionsIndex() *index.Index { return v.corrections(memory.ByStamp) }

// CorrectionsAfterCall is [View.CorrectionsIndex] for a call that has been judged by it
// already. It may lack a guard that was typed into a topic file while the call ran.
func (v *View) CorrectionsAfterCall() *index.Index { return v.corrections(memory.ByName) }

func (v *View) corrections(check memory.Check) *index.Index {
	p, agent := v.project, v.Scope()
	open := func(name string, files []*memory.File, problems []error) *index.Index {
		p.Faults = append(p.Faults, problems...)
		files = v.withPersonal(v.asTheyHold(agent, files))
		files = slices.DeleteFunc(files, func(f *memory.File) bool { return !f.CanGuard() })
		return v.openIndex(name, files).Only(entry.Correction)
	}
	var short shortlist
	if p.Cache.Load("shortlist", agent, &short) {
		files, problems, unchanged := p.Memory.Shortlisted(agent, p.Config.Always, memory.Shortlist(short), check)
		if unchanged {
			return open(agent+"+short", files, problems) // no agent has such a name
		}
		p.Cache.Remove("shortlist", agent) // or a check by name would go on trusting it
	}
	files, problems := p.Memory.Files(agent, p.Config.Always, false)
	x := open(agent, slices.Clone(files), problems)
	if len(files) >= memory.ManyFiles {
		v.saveShortlist(files, x)
	}
	return x
}

// saveShortlist does nothing until the index is sure of every file.
func (v *View) saveShortlist(files []*memory.File, x *index.Index) {
	p, indexed := v.project, map[*memory.File]*index.File{}
	for i := range x.Files {
		indexed[x.Files[i].File] = &x.Files[i]
	}
	var chosen []*memory.File
	for _, f := range files {
		switch read := indexed[f]; {
		case f.CanGuard() && (read == nil || !read.Settled()):
			return
		case !f.CanGuard() || read.BearsOnCalls() || len(f.Forgotten) > 0:
			chosen = append(chosen, f)
		}
	}
	p.Cache.Save("shortlist", v.Scope(), shortlist(p.Memory.Shortlist(v.Scope(), p.Config.Always, chosen)))
}
