package setup

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"heed/internal/config"
	"heed/internal/plain"
	"heed/internal/problem"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// listFiles puts the memory files that lie elsewhere in the project under [files].
func (s *scaffold) listFiles() error {
	var lines, steps []string
	for _, f := range s.View.Unlisted() {
		doc, err := f.Read()
		if err != nil {
			const text = "looks like a memory file, but cannot be read"
			s.Project.Fault(problem.At(f.Path, 0, problem.Hint(err), text).AsMinor())
			continue
		}
		name := strings.TrimPrefix(f.Path, path.Dir(s.Memory.Dir)+"/")
		if f.Role == entry.Knowledge { // it is one of a folder of notes, which will grow
			name = path.Dir(name) + "/"
		}
		if line := strconv.Quote(name) + " = " + strconv.Quote(memory.RoleName(f.Role)); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
		steps = append(steps, "Found "+f.Path+", with "+contents(doc))
	}
	if len(lines) == 0 {
		return nil
	}
	settings := s.Memory.Settings()
	err := s.Change(settings, "", func(text string) (string, error) {
		text = underFiles(text, lines)
		grave := func(err error) bool { return !problem.Minor(err) }
		if trial := config.Default(); slices.ContainsFunc(trial.Apply(settings.Path, text), grave) {
			hint := "mend it, or add under [files]: " + strings.Join(lines, "; ")
			return "", problem.At(settings.Path, 0, hint, "cannot take the memory files that were found").AsMinor()
		}
		return text, nil
	})
	if problem.Minor(err) {
		s.Project.Fault(err)
		return nil
	}
	if err == nil {
		s.done.Steps = append(s.done.Steps, steps...)
		count := plain.Count(len(steps), "file")
		s.done.step("Listed %s under [files] in %s, to be read in place", count, settings.Path)
	}
	return err
}

// contents says how many entries of each kind a file has.
func contents(doc *memory.Document) string {
	var counts [entry.Kinds]int
	for _, e := range doc.Entries {
		counts[e.Kind]++
	}
	if text := inject.Counts(counts); text != "" {
		return text
	}
	return "no entries yet"
}

// underFiles adds lines to the table [files], which it begins if there is none.
func underFiles(settings string, lines []string) string {
	newline := "\n"
	if strings.Contains(settings, "\r\n") {
		newline = "\r\n"
	}
	if settings != "" && !strings.HasSuffix(settings, "\n") {
		settings += newline
	}
	added, end := strings.Join(lines, newline)+newline, 0
	for line := range strings.Lines(settings) {
		end += len(line)
		if strings.HasPrefix(strings.ReplaceAll(line, " ", ""), "[files]") {
			return settings[:end] + added + settings[end:]
		}
	}
	if settings != "" {
		settings += newline
	}
	return settings + "[files]" + newline + added
}
