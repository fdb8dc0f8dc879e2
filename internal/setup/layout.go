package setup

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"heed/internal/client"
	"heed/internal/problem"
	"heed/internal/store"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

const (
	threeFile  = "three-file"
	daily      = "daily"
	singleFile = "single-file"
	topics     = "topics"
	team       = "team"
)

// Layouts lists the layouts, the default first.
func Layouts() []string { return []string{threeFile, daily, singleFile, topics, team} }

// layoutInUse keeps `heed init` in a new clone from adding another layout's files.
func (s *scaffold) layoutInUse() string {
	switch {
	case s.Project.Config.DailyLog:
		return daily
	case s.Project.Config.CoreLimit > 0:
		return singleFile
	}
	for _, scope := range append([]string{""}, s.Memory.Agents()...) {
		if dir, _ := s.Memory.EntryFolder(scope, entry.Correction); s.mark(dir).Exists() {
			return team
		}
		if s.Memory.Core(scope) != nil && s.ignoreFile().Exists() {
			return topics
		}
	}
	return threeFile
}

func threeKinds() []entry.Kind {
	return []entry.Kind{entry.Correction, entry.Decision, entry.Knowledge}
}

func (s *scaffold) mark(dir string) *memory.File {
	return s.Memory.Plain(path.Join(dir, memory.FolderMark))
}

// isEntryFolder reports whether a name at the top of the memory is, or in this layout could be, one.
func (s *scaffold) isEntryFolder(name, layout string) bool {
	return slices.ContainsFunc(threeKinds(), func(kind entry.Kind) bool {
		dir, _ := s.Memory.EntryFolder("", kind)
		return strings.EqualFold(path.Base(dir), name) && (layout == team || s.mark(dir).Exists())
	})
}

func (s *scaffold) startFolders(scope string) error {
	for _, kind := range threeKinds() {
		dir, _ := s.Memory.EntryFolder(scope, kind)
		const text = "heed gives each new entry, or each publication of decisions, a file of its own here.\n"
		if err := s.start(s.mark(dir), text); err != nil {
			return err
		}
	}
	return nil
}

// startHome creates the file that takes new entries of a kind, unless each gets one of its own.
func (s *scaffold) startHome(scope string, kind entry.Kind) error {
	if f := s.Memory.Home(scope, kind); !f.HoldsOneSaving() {
		return s.start(f, store.Header(kind))
	}
	return nil
}

func (s *scaffold) startShared(layout string) error {
	if layout == team {
		return s.startFolders(entry.Shared)
	}
	return s.startHome(entry.Shared, entry.Correction)
}

func (s *scaffold) writeFiles(layout, scope string) error {
	var kinds []entry.Kind
	if layout == threeFile {
		kinds = threeKinds()
	} else if s.TrackLog { // the hook would ignore a log that it had to create
		kinds = []entry.Kind{entry.Decision}
	}
	for _, kind := range kinds {
		if err := s.startHome(scope, kind); err != nil {
			return err
		}
	}
	if layout == team {
		return s.startFolders(scope)
	}
	if layout == threeFile || s.Memory.Core(scope) != nil {
		return nil
	}
	text := store.Header(entry.Core)
	switch layout {
	case singleFile:
		text += "Last updated: never\nSessions: 0\n\n## State\n\n## Learnings\n"
	case topics:
		text = store.IndexHeader
	}
	return s.start(s.Memory.In(scope, memory.CoreFile), text)
}

const (
	coreLimit = 6000
	// wholeCore holds that many characters in any script, some of which take
	// more than a token each.
	wholeCore = 8000
)

// writeSettings creates heed.toml. One that exists is the person's, and they
// are told what it lacks.
func (s *scaffold) writeSettings(layout string) error {
	var lines []string
	switch {
	case layout == daily && !s.Project.Config.DailyLog:
		lines = []string{"daily_log = true", "always = [" + strings.Join(s.standingRules(), ", ") + "]"}
	case layout == singleFile && s.Project.Config.CoreLimit == 0:
		lines = []string{"core_limit = " + strconv.Itoa(coreLimit), "\n[budget]\nstart = " + strconv.Itoa(wholeCore)}
	default:
		return nil
	}
	f := s.Memory.Settings()
	if f.Exists() {
		lacks := "is left as it is, and lacks the settings of the " + layout + " layout"
		s.Project.Fault(problem.At(f.Path, 0, "add: "+strings.Join(lines, "; "), lacks).AsMinor())
		return nil
	}
	s.Project.Config.DailyLog = layout == daily
	return s.start(f, strings.Join(lines, "\n")+"\n")
}

// standingRules returns, quoted, the rule files beside the memory folder that
// the client does not load itself.
func (s *scaffold) standingRules() (names []string) {
	loaded := client.Imports(s.Memory)
	for _, name := range []string{"SELF_CHECK.md", "HEARTBEAT.md", client.AgentsFile} {
		f := s.Memory.AnyCase(s.Memory.Beside(name))
		if _, imported := loaded[f.Path]; f.Exists() && !imported {
			names = append(names, strconv.Quote(f.Name()))
		}
	}
	return names
}
