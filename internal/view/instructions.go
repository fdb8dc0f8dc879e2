package view

import (
	"slices"

	"heed/internal/client"
	"heed/internal/disk"
	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// InstructionFiles reads the project's instruction files, those of every client.
func (v *View) InstructionFiles() []*memory.Document {
	var files []*memory.File
	for _, c := range client.All() {
		loaded, others := v.project.RuleFiles(c)
		files = slices.Concat(files, loaded, others)
	}
	return readRules(files)
}

// readRules passes over a file that cannot be read, as a client does.
func readRules(files []*memory.File) (docs []*memory.Document) {
	for _, f := range files {
		f.Role = entry.Knowledge
		if doc, err := f.Read(); err == nil {
			docs = append(docs, doc)
		}
	}
	return docs
}

// InInstructions reports whether a correction stands in any client's instruction files.
func (v *View) InInstructions(e *entry.Entry) bool { return sentencesOf(v.InstructionFiles()).have(e) }

// loadedByClient returns the test of whether this session's client has itself
// given the agent a correction. The files are read at its first use.
func (v *View) loadedByClient() func(*entry.Entry) bool {
	var loaded sentences
	return func(e *entry.Entry) bool {
		if loaded == nil {
			files, _ := v.project.RuleFiles(v.project.Client)
			loaded = sentencesOf(readRules(files))
		}
		return loaded.have(e)
	}
}

// instructionsVersion changes whenever a file that the client loads does.
func (v *View) instructionsVersion() (version string) {
	files, _ := v.project.RuleFiles(v.project.Client)
	for _, f := range files {
		version += disk.StampAt(f.Abs()).String() + " "
	}
	return version
}

// sentences are held by their meaning. Whole ones are compared, since "use npm"
// is a part of "never use npm".
type sentences map[string]bool

func sentencesOf(docs []*memory.Document) sentences {
	set := sentences{}
	var reducer likeness.Reducer
	for _, doc := range docs {
		for _, e := range doc.Entries {
			for _, sentence := range plain.Sentences(plain.Line(e.Text)) {
				set[reducer.Of(sentence).Meaning] = true
			}
		}
	}
	return set
}

func (s sentences) have(e *entry.Entry) bool {
	lacked := func(sentence string) bool { return !s[likeness.Of(sentence).Meaning] }
	return !slices.ContainsFunc(plain.Sentences(plain.Line(e.Text)), lacked)
}
