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
)

// incoming is what the fetched upstream has done to the entries and the branch
// has not taken in, since other changes would come with it.
type incoming struct {
	// Upstream is the ref that the branch follows, and Stamps those of the refs and the files as they were.
	Upstream, Stamps string
	Files            []incomingFile
}

type incomingFile struct {
	Path    string
	Role    entry.Kind
	Entries []incomingEntry
	// Ended are the entries that the upstream has deleted, or has in another form.
	Ended []entry.ID
}

type incomingEntry struct {
	ID               entry.ID
	Saving, Markdown string
	Guards           []string
}

// savingOf tells an entry from the same words saved another time.
func savingOf(e *entry.Entry) string { return e.ID.String() + string(e.Comment) }

// Listed returns the files under [files].
func (v *View) Listed(agent string) []*memory.File {
	files, _ := v.project.Memory.WithListed(nil, agent, v.project.Config.Files) // View.Files reports the faults
	return v.project.Memory.Without(files, v.personalDir())
}

// withIncoming applies what is incoming to an agent's files, for a user who syncs.
func (v *View) withIncoming(agent string, files []*memory.File) []*memory.File {
	p, checkout := v.project, v.project.Memory.Checkout
	if p.Config.AutoCommit != config.Push || !checkout.Exists() {
		return files
	}
	var in incoming
	if !p.Cache.Load("incoming", "", &in) || in.Stamps != in.stamps(p.Memory) {
		in.Upstream, _ = git.Run(checkout.Root, "rev-parse", "--symbolic-full-name", "@{upstream}")
		refs := refStamps(checkout, in.Upstream) // first, so that a fetch meanwhile is noticed
		in.Files = readIncoming(p.Memory, in.Upstream, v.Listed(memory.Everyone))
		in.Stamps = refs + in.fileStamps(p.Memory)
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
		for _, own := range files {
			if own.Path == file.Path {
				own.Forgotten = slices.Concat(own.Forgotten, file.replaces(own))
			}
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

// replaces returns the entries of a file at the same path that no longer count.
// Of a carried file, those are the ones that would hold twice.
func (file *incomingFile) replaces(own *memory.File) (ids []entry.ID) {
	if !own.Carried {
		return file.Ended
	}
	text, _ := own.Text() // it is in memory
	for _, e := range own.Parse(text).Entries {
		if slices.ContainsFunc(file.Entries, func(in incomingEntry) bool { return in.has(&e) }) {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

func (in incomingEntry) has(e *entry.Entry) bool {
	lacks := func(g entry.Guard) bool { return !slices.Contains(in.Guards, g.String()) }
	return in.ID == e.ID && !slices.ContainsFunc(e.Guards, lacks)
}

func (in *incoming) stamps(m *memory.Memory) string {
	return refStamps(m.Checkout, in.Upstream) + in.fileStamps(m)
}

func (in *incoming) fileStamps(m *memory.Memory) string {
	var stamps []string
	for _, file := range in.Files {
		stamps = append(stamps, disk.StampAt(m.Plain(file.Path).Abs()).String())
	}
	return disk.Key(stamps...)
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

func readIncoming(m *memory.Memory, upstream string, listed []*memory.File) (files []incomingFile) {
	if upstream == "" {
		return nil
	}
	args := []string{"diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--diff-filter=AMD"}
	args = append(args, "HEAD..."+upstream, "--", m.Dir)
	for _, f := range listed {
		args = append(args, f.Path)
	}
	out, _ := git.Run(m.Root, args...)
	var changed []*memory.File
	var objects []string
	for pair := range slices.Chunk(git.Split(out), 2) {
		fields, f := strings.Fields(pair[0]), m.File(pair[len(pair)-1])
		if at := slices.IndexFunc(listed, func(l *memory.File) bool { return l.Path == f.Path }); at >= 0 {
			f = listed[at]
		} else if m.Hidden(f.Path) {
			continue
		}
		isEntries := f.Role == entry.Correction || f.Role == entry.Decision || f.Role == entry.Knowledge
		isOrdinary := strings.HasPrefix(fields[1], "100") || fields[4] == "D"
		if isEntries && isOrdinary && strings.EqualFold(path.Ext(f.Path), ".md") && !f.Archived {
			changed, objects = append(changed, f), append(objects, fields[2], fields[3])
		}
	}
	raw, err := git.Blobs(m.Root, objects)
	if err != nil {
		return nil // a file that was not read must not look emptied
	}
	for i, f := range changed {
		before, _ := f.Decode(raw[2*i])
		after, err := f.Decode(raw[2*i+1])
		if err == nil { // what cannot be read is reported once it is in the checkout
			files = append(files, compareVersions(f, before, after))
		}
	}
	return files
}

// formOf differs between two versions of an entry that do not act alike.
func formOf(e *entry.Entry) string { return e.ID.String() + e.GuardList() + e.Comment.Get(entry.Until) }

func formsIn(doc *memory.Document) map[string]bool {
	forms := map[string]bool{}
	for i := range doc.Entries {
		if e := &doc.Entries[i]; !e.Archived {
			forms[formOf(e)] = true
		}
	}
	return forms
}

// compareVersions returns what the upstream has added to a file, and what it has
// ended of the entries that are unchanged here.
func compareVersions(f *memory.File, before, after string) incomingFile {
	doc := f.Parse(after)
	lift := doc.Lifter()
	had, has := formsIn(f.Parse(before)), formsIn(doc)
	file := incomingFile{Path: f.Path, Role: doc.Role}
	for i := range doc.Entries {
		if e := &doc.Entries[i]; !e.Archived && !had[formOf(e)] {
			added := incomingEntry{ID: e.ID, Saving: savingOf(e), Markdown: memory.Safe(lift(e))}
			for _, g := range e.Guards {
				added.Guards = append(added.Guards, g.String())
			}
			file.Entries = append(file.Entries, added)
		}
	}
	here, _ := f.Text() // the index reports what cannot be read
	for _, e := range f.Parse(here).Entries {
		if had[formOf(&e)] && !has[formOf(&e)] {
			file.Ended = append(file.Ended, e.ID)
		}
	}
	return file
}
