package memory

import (
	"fmt"
	"math/rand/v2"
	"path"
	"slices"
	"strconv"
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

const publishedName = "decisions-%s-%08x.md"

// PublishedName returns a name for decisions that no other branch or clone can have.
func PublishedName(day entry.Date) string { return fmt.Sprintf(publishedName, day, rand.Uint32()) }

// isPublishedName reports whether [PublishedName] could have made a name.
func isPublishedName(name string) bool {
	rest := strings.TrimSuffix(strings.TrimPrefix(name, "decisions-"), ".md")
	random, err := strconv.ParseUint(rest[strings.LastIndexByte(rest, '-')+1:], 16, 32)
	return err == nil && name == fmt.Sprintf(publishedName, Day(rest), random)
}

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
	if kind, ok := strings.CutPrefix(strings.TrimSuffix(name, ".md"), forgottenPrefix); ok {
		if role, ok := entry.ParseKind(kind); ok {
			return role, true
		}
	}
	return entry.Archive, true
}

func reserved(name string) bool {
	return strings.EqualFold(name, SettingsFile) || isMarkdown(name) && (roleOf(name) != entry.Knowledge || ownFile(name))
}

// ownFile reports whether a file makes its folder an agent's.
func ownFile(name string) bool {
	role := roleOf(name)
	return role == entry.Correction || role == entry.Decision || role == entry.Core || strings.EqualFold(name, KnowledgeBase)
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
	} else {
		f.Role = roleOf(name)
	}
	return f
}
