package memory

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"time"

	"heed/pkg/memory/entry"
)

const (
	coreSuffix      = "-MEMORY.md"
	forgottenPrefix = "forgotten-"
)

func isMarkdown(name string) bool {
	return len(name) > 3 && strings.EqualFold(name[len(name)-3:], ".md")
}

func isCore(name string) bool { return strings.EqualFold(name, CoreFile) || coreOwner(name) != "" }

// coreOwner returns the NAME of NAME-MEMORY.md.
func coreOwner(name string) string {
	if owner, ok := strings.CutSuffix(name, coreSuffix); ok {
		return owner
	}
	return ""
}

func isPublished(name string) bool {
	return isMarkdown(name) && strings.HasPrefix(strings.ToLower(name), "decisions-")
}

// uniqueName returns a name that no other branch or clone can have.
func uniqueName(stem string, day entry.Date) string {
	return fmt.Sprintf("%s-%s-%08x.md", stem, day, rand.Uint32())
}

// uniqueStem returns the stem of a name that [uniqueName] could have made, or nothing.
func uniqueStem(name string) string {
	const suffix = len("-2027-01-04-0123abcd.md")
	stem := len(name) - suffix
	if stem < 1 || name[stem] != '-' || !strings.HasSuffix(name, ".md") {
		return ""
	}
	day, random := name[stem+1:], name[len(name)-len("-0123abcd.md"):len(name)-len(".md")]
	if random[0] != '-' || strings.Trim(random[1:], "0123456789abcdef") != "" || day[4] != '-' || day[7] != '-' {
		return ""
	}
	return name[:stem]
}

// isPublishedName reports whether heed made a name, whose date is then not that of its entries.
func isPublishedName(name string) bool { return uniqueStem(name) != "" }

// UnderArchive reports whether a path leads through an archive folder.
func UnderArchive(rel string) bool {
	return slices.Contains(strings.Split(strings.ToLower(rel), "/"), ArchiveFolder)
}

// Day returns the date in a daily log's name, or zero for another file.
func Day(name string) entry.Date {
	if n := len(time.DateOnly); len(name) > n && name[4] == '-' && name[7] == '-' {
		return entry.ParseDate(name[:n])
	}
	return 0
}

// isLive reports whether the hook writes to files of this name.
func isLive(name string) bool {
	return strings.EqualFold(name, DecisionLog) || len(name) == len(time.DateOnly+".md") && Day(name) != 0
}

func roleOf(name string) entry.Kind {
	if Day(name) != 0 && !isCore(name) {
		return entry.Daily
	}
	switch strings.ToLower(name) {
	case Corrections, "lessons.md", "learnings.md":
		return entry.Correction
	case "self_check.md", "heartbeat.md":
		return entry.Rule
	case DecisionLog, "decisions.md", "decisionlog.md":
		return entry.Decision
	}
	if isCore(name) {
		return entry.Core
	}
	return entry.Knowledge
}

// archiveRole gives forgotten entries their old kind, so that their ids last.
func archiveRole(name string) (role entry.Kind, archived bool) {
	if isPublished(name) {
		return entry.Decision, false
	}
	stem := cmp.Or(uniqueStem(name), strings.TrimSuffix(name, ".md"))
	if kind, ok := strings.CutPrefix(stem, forgottenPrefix); ok {
		if role, ok := entry.ParseKind(kind); ok {
			return role, true
		}
	}
	return entry.Archive, true
}

func reserved(name string) bool {
	if !isMarkdown(name) {
		return strings.EqualFold(name, SettingsFile)
	}
	return roleOf(name) != entry.Knowledge || ownFile(name)
}

// ownFile reports whether a file makes its folder an agent's.
func ownFile(name string) bool {
	role := roleOf(name)
	return role == entry.Correction || role == entry.Decision || role == entry.Core ||
		strings.EqualFold(name, KnowledgeBase)
}

// File returns the file at a path from the project's root, with the role and
// scope that its place gives it. The file need not exist.
func (m *Memory) File(rel string) *File {
	inner := strings.TrimPrefix(rel, m.Dir+"/")
	scope, archive := "", false
	if m.Dir == "." || inner != rel {
		folders := strings.Split(inner, "/")
		for i, name := range folders[:len(folders)-1] {
			if i == 0 {
				scope = m.scopeOf(name)
			}
			archive = archive || strings.EqualFold(name, ArchiveFolder)
		}
	}
	return m.newFile(m.project, rel, scope, archive)
}

func (m *Memory) newFile(tree *Tree, rel, scope string, archive bool) *File {
	name := path.Base(rel)
	f := &File{Path: rel, Scope: scope, tree: tree, rel: rel}
	if owner := coreOwner(name); owner != "" && scope == "" {
		f.Scope, _ = m.Agent(owner)
	}
	if archive {
		f.Role, f.Archived = archiveRole(name)
	} else if kind, ok := m.folderRole(rel, scope); ok {
		f.Role = kind
	} else {
		f.Role = roleOf(name)
	}
	return f
}
