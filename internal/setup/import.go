package setup

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/install"
	"heed/internal/likeness"
	"heed/internal/problem"
	"heed/internal/store"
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

// Import copies the notes in dir, or else the client's auto memory for the
// project. What the memory has, or has forgotten, is not copied again.
func Import(s *store.Store, dir string, personal bool) (*Imported, error) {
	if s.Stranger() != "" {
		return nil, s.Unknown(s.Stranger())
	}
	if dir == "" {
		dir = install.AutoMemory(s.Home, s.Project)
	}
	im := &importer{Store: s, Imported: Imported{From: disk.Resolve(s.Cwd, dir)}, personal: personal, known: map[string]bool{}}
	names, err := notesIn(im.From)
	if err != nil {
		return nil, problem.In(im.From, err, "name the folder of the notes: "+s.Program+" import DIR")
	}
	for _, doc := range s.Documents(s.Scope(), func(int, int) {}) {
		im.fresh(doc.Entries)
	}
	source := memory.NewTree(im.From)
	defer source.Close()
	for _, name := range names {
		if err := im.note(source.File(name)); err != nil {
			im.Failures = append(im.Failures, err)
		}
	}
	return &im.Imported, nil
}

func notesIn(dir string) (names []string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(name string, item fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case item.IsDir() && name != "." && (item.Name()[0] == '.' || strings.Count(name, "/") >= memory.MaxDepth):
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
		known := im.known[meaning]
		im.known[meaning] = true
		return known
	})
}

func (im *importer) note(from *memory.File) error {
	to := im.Memory.In(im.Scope(), memory.SafeLine(from.Name()))
	from.Role = to.Role
	doc, err := from.Read()
	if err != nil {
		return err
	}
	if strings.EqualFold(doc.Topic.Type, "user") && !im.personal {
		im.Personal++
		return nil
	}
	// Index lines are written anew, for the files that arrive.
	entries := slices.DeleteFunc(doc.Entries, func(e entry.Entry) bool { return e.Kind == entry.Core && memory.Link(e.Text) != "" })
	fresh := im.fresh(entries)
	if im.Known += len(entries) - len(fresh); len(fresh) == 0 {
		return nil
	}
	if im.Memory.Core(im.Scope()) == nil {
		if err := im.Create(im.Memory.In(im.Scope(), memory.CoreFile), store.IndexHeader); err != nil {
			return err
		}
	}
	switch {
	case to.Role == entry.Core:
		to = im.Memory.Core(im.Scope())
	case to.Role == entry.Knowledge && !to.Exists():
		to = cmp.Or(im.FindTopic(im.Scope(), from.Name(), doc.Topic.Name), to)
	}
	if to.Exists() {
		err = im.merge(to, fresh)
	} else {
		err = im.Create(to, memory.Safe(doc.Text))
	}
	if err != nil {
		return err
	}
	im.Added, im.Written = im.Added+len(fresh), append(im.Written, to.Path)
	return im.IndexTopic(to)
}

// merge adds entries to a file that the memory has. A correction must not
// turn into knowledge by that.
func (im *importer) merge(to *memory.File, entries []entry.Entry) error {
	doc, err := to.Read()
	for _, e := range entries {
		if err != nil {
			break
		}
		home := to
		if e.Kind == entry.Correction && doc.Role != entry.Correction {
			home = im.Memory.Home(im.Scope(), entry.Correction)
		}
		added := im.NewEntry(e.Kind, memory.SafeLine(e.Text))
		added.Date, added.Guards = cmp.Or(e.Date, im.Today), e.Guards
		_, err = im.Add(home, store.Header(home.Role), added)
	}
	return err
}
