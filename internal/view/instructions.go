package view

import (
	"slices"
	"strings"

	"heed/internal/client"
	"heed/internal/disk"
	"heed/internal/likeness"
	"heed/internal/plain"
	"heed/internal/shell"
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
		doc, err := f.Read()
		if err != nil {
			continue
		}
		for i := range doc.Entries {
			keepProhibition(&doc.Entries[i])
		}
		docs = append(docs, doc)
	}
	return docs
}

// keepProhibition puts a heading such as "Do not" before an item, which alone says the opposite.
func keepProhibition(e *entry.Entry) {
	if len(e.Headings) == 0 {
		return
	}
	heading := strings.TrimRight(e.Headings[len(e.Headings)-1], ":")
	words := strings.Fields(strings.ToLower(heading))
	forbids := func(word string) bool { return shell.Among(word, "not don't don'ts never avoid forbidden prohibited") }
	if len(words) <= 4 && slices.ContainsFunc(words, forbids) {
		e.Text = heading + ": " + e.Text
	}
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
			// A rule is also found without the label in bold before it.
			_, unlabelled, _ := strings.Cut(strings.Replace(e.Text, "**:", ":**", 1), ":**")
			for _, sentence := range slices.Concat(proseSentences(e.Text), proseSentences(unlabelled)) {
				set[reducer.Of(sentence).Meaning] = true
			}
		}
	}
	return set
}

func (s sentences) have(e *entry.Entry) bool {
	lacked := func(sentence string) bool { return !s[likeness.Of(sentence).Meaning] }
	said := proseSentences(e.Text)
	return len(said) > 0 && !slices.ContainsFunc(said, lacked)
}

// proseSentences returns those of a text, without its emphasis and its blocks of code.
func proseSentences(text string) (all []string) {
	var fence plain.Fence
	var prose string
	for line := range strings.Lines(text + "\n\n") {
		if !fence.Code(line) && strings.TrimSpace(line) != "" {
			prose += line
		} else if prose != "" {
			prose = strings.TrimRight(plain.Line(strings.ReplaceAll(prose, "**", "")), ":")
			all, prose = append(all, plain.Sentences(prose)...), ""
		}
	}
	return all
}
