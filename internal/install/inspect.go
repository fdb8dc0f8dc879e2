package install

import (
	"bytes"
	"slices"

	"github.com/tidwall/gjson"

	"heed/internal/problem"
	"heed/internal/shell"
	"heed/pkg/memory"
)

// A Found is a hook that runs heed, hand-written or not.
type Found struct {
	Event, Command string
	// Group and Index count from 0, within the event and within the group.
	Group, Index int
	// Hook is its whole JSON, and Matcher its group's.
	Hook    gjson.Result
	Matcher string
}

// Find returns the hooks that run heed in a settings file, or none if the file
// is not valid JSON. It is quick enough for the hook.
func Find(settings []byte) (found []Found) {
	text := string(bytes.TrimPrefix(settings, []byte(bom)))
	if !gjson.Valid(text) {
		return nil
	}
	for event, groups := range gjson.Get(text, "hooks").ForEach {
		for i, group := range groups.Array() {
			for j, hook := range group.Get("hooks").Array() {
				f := Found{Event: event.Str, Command: hook.Get("command").Str, Group: i, Index: j, Hook: hook}
				if runsHook(f.Command + " " + hook.Get("args.0").Str) {
					f.Matcher = group.Get("matcher").Str
					found = append(found, f)
				}
			}
		}
	}
	return found
}

// Settings is what one settings file says about heed.
type Settings struct {
	// Path is absolute, and Name as a person would type it.
	Path, Name string
	JSON       gjson.Result
	Found      []Found
	// Outdated is set if init wrote the hooks, and would now write others.
	Outdated bool
}

// Inspect reads a settings file. It refuses the same files as [Hooks.Register].
func (h Hooks) Inspect(p Place, path string) (Settings, error) {
	s := Settings{Path: path, Name: p.NameOf(path)}
	text, err := memory.Outside(path).Text()
	var d *document
	if err == nil {
		d, err = h.parse([]byte(text))
	}
	if err != nil {
		return s, problem.In(s.Name, "mend the file; the client ignores it until then", err)
	}
	standard := WithoutComments(d.tree.Pack())
	s.JSON, s.Found = gjson.ParseBytes(standard), Find(standard)
	words := programs(d.root())
	s.Outdated = len(words) > 0 && words[0] == shell.Quote(h.Program) && !h.current(d.root())
	return s, nil
}

// Commands returns the different commands that run heed at an event.
func Commands(event string, files ...Settings) (commands []string) {
	for _, s := range files {
		for _, f := range s.Found {
			if f.Event == event && !slices.Contains(commands, f.Command) {
				commands = append(commands, f.Command)
			}
		}
	}
	return commands
}

// Programs returns the names, as shell words, by which init's hooks run the binary.
func (s Settings) Programs() (words []string) {
	for _, f := range s.Found {
		if word, ok := program(f.Command); ok {
			words = append(words, word)
		}
	}
	return words
}
