package store

import (
	"strings"

	"heed/internal/client"
	"heed/internal/problem"
	"heed/internal/view"
	"heed/pkg/memory/entry"
)

const (
	promotedStart = "<!-- heed: promoted corrections -->"
	promotedEnd   = "<!-- heed: end -->"
)

// Promote puts a correction into CLAUDE.md and marks it, so that its guards
// stay. One agent's is pinned instead, since CLAUDE.md reaches everyone.
func (s *Store) Promote(found *Found) (pinned bool, err error) {
	if found.Kind != entry.Correction || found.Archived || found.Waiting != nil || found.Carried() {
		return false, problem.New("`"+s.Project.Program+" show ID` says what and where it is",
			"%s is not a correction in this checkout", found.ID)
	}
	if found.Scope != "" && found.Scope != entry.Shared {
		return true, s.Annotate(found, func(c entry.Comment) entry.Comment { return c.Marked(entry.Pinned) })
	}
	line := view.PromotedLine(found.Entry)
	header := ""
	_, loaded := client.Imports(s.Memory)[s.Memory.Beside(client.AgentsFile)]
	if loaded && !s.Project.Instructions().Exists() {
		header = "@" + client.AgentsFile + "\n" // or the new file would end its loading
	}
	err = s.Change(s.Project.Instructions(), header, func(text string) (string, error) {
		_, section, opened := strings.Cut(text, promotedStart)
		section, rest, closed := strings.Cut(section, promotedEnd)
		switch {
		case opened && !closed:
			return "", problem.At(s.Project.Instructions().Path, 0, "put "+promotedEnd+" back after it",
				"heed's section has lost its end")
		case strings.Contains(section, line+lineEnd(text)):
			return text, nil
		case opened:
			return splice(text, len(text)-len(rest)-len(promotedEnd), line+"\n"), nil
		}
		section = promotedStart + "\n## Corrections\n\n" + line + "\n" + promotedEnd + "\n"
		if text != "" {
			section = "\n" + section
		}
		return splice(text, len(text), section), nil
	})
	if err != nil {
		return false, err
	}
	return false, s.Annotate(found, func(c entry.Comment) entry.Comment { return c.Marked(entry.Promoted) })
}

// demote takes a forgotten correction out of heed's section of CLAUDE.md.
func (s *Store) demote(e *entry.Entry) error {
	return s.Change(s.Project.Instructions(), "", func(text string) (string, error) {
		start := strings.Index(text, promotedStart)
		end := strings.Index(text, promotedEnd)
		if start < 0 || end < start {
			return text, nil
		}
		section := strings.Replace(text[start:end], "\n"+view.PromotedLine(e)+lineEnd(text), "\n", 1)
		return text[:start] + section + text[end:], nil
	})
}
