package guard

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A location is the file of a call, seen from each place that a pattern can
// start at. Those that do not hold the file are empty.
type location struct {
	path                        string
	fromTop, fromHome, fromRoot string
}

// Abs returns the absolute form of a path that the call names.
func (s *Subject) Abs(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return filepath.Join(s.Home, name[1:])
	}
	if filepath.IsAbs(name) || strings.HasPrefix(name, "/") {
		return filepath.Clean(name)
	}
	return filepath.Join(cmp.Or(s.Cwd, s.Root), name)
}

// Rel returns an absolute path from the innermost checkout that holds it,
// with forward slashes, or nothing if it is outside the project.
func (s *Subject) Rel(abs string) string {
	best := below(s.Root, abs)
	for _, root := range s.Roots {
		if rel := below(root, abs); rel != "" && (best == "" || len(rel) < len(best)) {
			best = rel
		}
	}
	return best
}

func below(dir, abs string) string {
	rel, err := filepath.Rel(dir, abs)
	if dir == "" || err != nil || !filepath.IsLocal(rel) {
		return ""
	}
	return filepath.ToSlash(rel)
}

func (s *Subject) locate(name string) *location {
	abs := s.Abs(name)
	top := strings.TrimPrefix(filepath.ToSlash(abs[len(filepath.VolumeName(abs)):]), "/")
	return &location{abs, top, below(s.Home, abs), s.Rel(abs)}
}

func (l *location) matches(pattern string) bool {
	switch {
	case strings.HasPrefix(pattern, "//"):
		return matchPath(pattern[2:], l.fromTop)
	case strings.HasPrefix(pattern, "~/"):
		return matchPath(pattern[2:], l.fromHome)
	case strings.HasPrefix(pattern, "./"):
		return matchPath(pattern[2:], l.fromRoot)
	case strings.HasPrefix(pattern, "/"):
		// By the syntax this starts at the project, but it is often typed as an
		// absolute path. In the project that reading needs the root spelt out,
		// or /home/** would match every file there.
		root := strings.TrimSuffix(l.fromTop, l.fromRoot)
		return matchPath(pattern[1:], l.fromRoot) ||
			(l.fromRoot == "" || strings.HasPrefix(pattern[1:], root)) && pattern[1:] != "" &&
				!strings.HasPrefix(pattern, "/*") && matchPath(pattern[1:], l.fromTop)
	case !strings.Contains(strings.TrimSuffix(pattern, "/"), "/"):
		return matchPath("**/"+pattern, l.fromRoot)
	}
	return matchPath(pattern, l.fromRoot)
}

// matchPath reports whether the pattern names the file or a folder above it.
func matchPath(pattern, name string) bool {
	if name == "" {
		return false
	}
	if pattern == "" {
		return true
	}
	// Web frameworks have folders called [id], so brackets are tried as text too.
	if strings.Contains(pattern, "[") && !strings.Contains(pattern, `\`) &&
		matchPath(strings.NewReplacer("[", `\[`, "]", `\]`).Replace(pattern), name) {
		return true
	}
	pattern = strings.TrimSuffix(pattern, "/")
	for ; name != "."; name = path.Dir(name) {
		if ok, _ := doublestar.Match(pattern, name); ok { // Check reports a bad pattern
			return true
		}
	}
	return false
}

func validPath(pattern string) bool { return doublestar.ValidatePattern(pattern) }
