package view

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/config"
	"heed/internal/disk"
	"heed/internal/git"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

// incoming is the entries that the fetched upstream has added and the branch has
// not taken in, since other changes would come with them.
type incoming struct {
	// Upstream is the ref that the branch follows, and Refs the stamps of the refs as they were.
	Upstream, Refs string
	Files          []incomingFile
}

type incomingFile struct {
	Path    string
	Role    entry.Kind
	Entries []incomingEntry
}

type incomingEntry struct{ Saving, Markdown string }

// savingOf tells an entry from the same words saved another time.
func savingOf(e *entry.Entry) string { return e.ID.String() + string(e.Comment) }

// withIncoming adds the incoming entries to an agent's files, for a user who syncs.
func (v *View) withIncoming(agent string, files []*memory.File) []*memory.File {
	p, checkout := v.project, v.project.Memory.Checkout
	if p.Config.AutoCommit != config.Push || !checkout.Exists() {
		return files
	}
	var in incoming
	if !p.Cache.Load("incoming", "", &in) || in.Refs != refStamps(checkout, in.Upstream) {
		in.Upstream, _ = git.Run(checkout.Root, "rev-parse", "--symbolic-full-name", "@{upstream}")
		in.Refs, in.Files = refStamps(checkout, in.Upstream), readIncoming(p.Memory, in.Upstream)
		p.Cache.Save("incoming", "", in)
	}
	forgotten := map[string]map[string]bool{}
	for _, file := range in.Files {
		f := p.Memory.File(file.Path)
		if !memory.Sees(agent, f.Scope) {
			continue
		}
		if forgotten[f.Scope] == nil {
			forgotten[f.Scope] = forgottenIn(p.Memory, f.Scope)
		}
		var text strings.Builder
		for _, e := range file.Entries {
			if !forgotten[f.Scope][e.Saving] {
				text.WriteString(e.Markdown)
			}
		}
		f.Role = file.Role
		files = append(files, f.Carrying(text.String()))
	}
	return files
}

// forgottenIn returns the savings that a scope's archive holds. An entry can be
// forgotten here before the branch has it.
func forgottenIn(m *memory.Memory, scope string) map[string]bool {
	savings := map[string]bool{}
	for _, f := range m.ForgottenFiles(scope) {
		if doc, err := f.Read(); err == nil {
			for i := range doc.Entries {
				savings[savingOf(&doc.Entries[i])] = true
			}
		}
	}
	return savings
}

// refStamps changes when the branch or its upstream does.
func refStamps(c git.Checkout, upstream string) string {
	var stamps []string
	for _, name := range []string{upstream, "packed-refs", "config"} {
		if name != "" {
			stamps = append(stamps, disk.StampAt(filepath.Join(c.CommonDir, name)).String())
		}
	}
	files := c.HeadFiles()
	if table := c.Reftable(); table != "" {
		files = append(files, table) // asking for the branch would start git
	} else {
		files = append(files, c.RefFile(c.Branch()))
	}
	for _, file := range files {
		stamps = append(stamps, disk.StampAt(file).String())
	}
	return disk.Key(stamps...)
}

func readIncoming(m *memory.Memory, upstream string) (files []incomingFile) {
	if upstream == "" {
		return nil
	}
	out, _ := git.Run(m.Root, "diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--diff-filter=AM",
		"HEAD..."+upstream, "--", m.Dir)
	var changed []*memory.File
	var objects []string
	for pair := range slices.Chunk(git.Split(out), 2) {
		fields, f := strings.Fields(pair[0]), m.File(pair[len(pair)-1])
		isEntries := f.Role == entry.Correction || f.Role == entry.Decision || f.Role == entry.Knowledge
		isNote := strings.EqualFold(path.Ext(f.Path), ".md") && strings.HasPrefix(fields[1], "100")
		if isEntries && isNote && !m.Hidden(f.Path) && !f.Archived {
			changed, objects = append(changed, f), append(objects, fields[2], fields[3])
		}
	}
	raw, _ := git.Blobs(m.Root, objects)
	for i, f := range changed {
		before, _ := f.Decode(raw[2*i]) // what cannot be read is reported once it is in the checkout
		after, _ := f.Decode(raw[2*i+1])
		if file := added(f, before, after); len(file.Entries) > 0 {
			files = append(files, file)
		}
	}
	return files
}

// added returns the entries of a file that are new, or have other guards.
func added(f *memory.File, before, after string) incomingFile {
	had := map[string]bool{}
	for _, e := range f.Parse(before).Entries {
		had[e.ID.String()+e.GuardList()] = true
	}
	doc, lift := f.Parse(after), reader.Lifter(f.Source(after))
	file := incomingFile{Path: f.Path, Role: doc.Role}
	for i := range doc.Entries {
		if e := &doc.Entries[i]; !e.Archived && !had[e.ID.String()+e.GuardList()] {
			file.Entries = append(file.Entries, incomingEntry{Saving: savingOf(e), Markdown: memory.Safe(lift(e))})
		}
	}
	return file
}
