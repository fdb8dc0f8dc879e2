package setup

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/likeness"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/internal/view"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// Imported is what [Import] did.
type Imported struct {
	From    string
	Written []string
	// Added and Known count entries, Personal the files that were left out.
	Added, Known, Personal int
	// Failures are the files that could not be imported.
	Failures []error
}

type importer struct {
	*store.Store
	Imported
	personal bool
	reducer  likeness.Reducer
	known    map[string]bool
}

// A note is the part of a file that the memory lacks, and where it goes.
type note struct {
	*memory.Document
	fresh []entry.Entry
	to    *memory.File
}

// Import copies a file or a folder of notes, or else the client's auto memory
// for the project. What the memory has, or has forgotten, is not copied again.
func Import(s *store.Store, source string, personal bool) (*Imported, error) {
	p := s.Project
	if p.UnknownAgent() != "" {
		return nil, p.NoSuchAgent(p.UnknownAgent())
	}
	im := &importer{Store: s, personal: personal, known: map[string]bool{}}
	im.From = disk.Resolve(p.Cwd, cmp.Or(source, p.NotesDir()))
	if p.By == entry.Agent && (overlaps(im.From, s.Memory.Abs()) || overlaps(im.From, p.PersonalDir())) {
		const text = "an agent's command cannot import from the project's own memory, or from the personal one"
		return nil, problem.New("ask the person to run the command, or `"+p.Program+" share`", text)
	}
	dir, names, err := notesAt(im.From)
	if err != nil {
		return nil, problem.In(im.From, "name a markdown file or a folder of them: "+p.Program+" import PATH", err)
	}
	for _, doc := range s.View.Documents(p.Scope(), func(int, int) {}) {
		for i := range doc.Entries {
			im.known[im.reducer.Of(doc.Entries[i].Text).Meaning] = true
		}
	}
	tree := memory.NewTree(dir)
	defer tree.Close()
	// Every place is found first, since a write makes the memory look at all its files again.
	var notes []note
	topics := s.View.Topics(s.Project.Scope())
	for _, name := range names {
		if n, err := im.place(tree.File(name), topics); err != nil {
			im.Failures = append(im.Failures, err)
		} else if len(n.fresh) > 0 {
			notes = append(notes, n)
		}
	}
	return &im.Imported, im.write(notes)
}

// overlaps reports whether path leads into a folder, or to one that holds it.
func overlaps(path, dir string) bool {
	path, err := filepath.EvalSymlinks(path)
	_, within := disk.Within(dir, path)
	_, around := disk.Within(path, dir)
	return err == nil && (within || around)
}

// notesAt returns the names of the notes at a path, and the folder that they start from.
func notesAt(source string) (dir string, names []string, err error) {
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return "", nil, err
	case info.IsDir():
		names, err = notesIn(source)
		return source, names, err
	case !strings.EqualFold(filepath.Ext(source), ".md"):
		return "", nil, errors.New("is not a .md file")
	}
	return filepath.Dir(source), []string{filepath.Base(source)}, nil
}

func notesIn(dir string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, item fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name == ".":
		case item.IsDir() && (item.Name()[0] == '.' || strings.Count(name, "/") >= memory.MaxDepth):
			return fs.SkipDir
		case len(names) == memory.MaxFiles:
			return problem.New("import a smaller folder", "holds more than the limit of %d files", memory.MaxFiles)
		case !item.IsDir() && strings.EqualFold(path.Ext(name), ".md"):
			names = append(names, name)
		}
		return nil
	})
	return names, err
}

// fresh returns the entries that say something new, which is then known.
func (im *importer) fresh(entries []entry.Entry) []entry.Entry {
	return slices.DeleteFunc(slices.Clone(entries), func(e entry.Entry) bool {
		meaning := im.reducer.Of(e.Text).Meaning
		known := im.known[meaning] || im.known[im.reducer.Of(e.Standalone(e.Text)).Meaning]
		im.known[meaning] = true
		return known
	})
}

func (im *importer) place(from *memory.File, topics *view.Topics) (n note, err error) {
	n.to = im.Memory.In(im.Project.Scope(), memory.SafeLine(from.Name()))
	if memory.UnderArchive(from.Path) {
		n.to = im.Memory.InArchive(im.Project.Scope(), n.to.Name())
	}
	from.Role = n.to.Role
	n.Document, err = from.Read()
	if err != nil {
		return n, err
	}
	if strings.EqualFold(n.Topic.Type, "user") && !im.personal {
		im.Personal++
		return n, nil
	}
	// Index lines are written anew, for the files that arrive.
	isIndexLine := func(e entry.Entry) bool { return e.Kind == entry.Core && memory.Link(e.Text) != "" }
	entries := slices.DeleteFunc(n.Entries, isIndexLine)
	n.fresh = im.fresh(entries)
	im.Known += len(entries) - len(n.fresh)
	if len(n.fresh) > 0 && n.to.Role == entry.Knowledge && !n.to.Archived && !n.to.Exists() {
		n.to = cmp.Or(topics.Find(from.Name(), n.Topic.Name), n.to)
		topics.Add(n.to, n.Topic.Name)
	}
	return n, nil
}

func (im *importer) write(notes []note) error {
	defer im.Together()()
	if len(notes) > 0 && im.Memory.Core(im.Project.Scope()) == nil {
		if err := im.Create(im.Memory.In(im.Project.Scope(), memory.CoreFile), store.IndexHeader); err != nil {
			return err
		}
	}
	var written []*memory.File
	for _, n := range notes {
		if n.to.Role == entry.Core && !n.to.Archived {
			n.to = im.Memory.Core(im.Project.Scope())
		}
		var err error
		if n.to.Exists() {
			err = im.merge(n.to, n.fresh)
		} else {
			err = im.Create(n.to, memory.Safe(n.Text))
		}
		if err != nil {
			im.Failures = append(im.Failures, err)
			continue
		}
		im.Added += len(n.fresh)
		im.Written, written = append(im.Written, n.to.Path), append(written, n.to)
	}
	return im.IndexTopics(written...)
}

// merge adds entries to a file that the memory has. A correction must not
// turn into knowledge by that, nor an archived entry come back.
func (im *importer) merge(to *memory.File, entries []entry.Entry) error {
	doc, err := to.Read()
	if err != nil {
		return err
	}
	var here, corrections, archived []*entry.Entry
	for _, e := range entries {
		added := im.NewEntry(e.Kind, memory.SafeLine(e.Standalone(e.Text)))
		added.Date, added.Guards = cmp.Or(e.Date, im.Project.Today), e.Guards
		switch {
		case e.Archived && !to.Archived:
			archived = append(archived, added)
		case e.Kind == entry.Correction && doc.Role != entry.Correction:
			corrections = append(corrections, added)
		default:
			here = append(here, added)
		}
	}
	scope := im.Project.Scope()
	return errors.Join(im.AddAll(to, here), im.AddAll(im.Memory.Home(scope, entry.Correction), corrections),
		im.AddAll(im.Memory.Forgotten(scope, to.Role), archived))
}
