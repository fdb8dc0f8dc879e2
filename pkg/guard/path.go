package guard

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"heed/pkg/memory/entry"
)

// A location is the file of a call, seen from each place that a pattern can
// start at. Those that do not hold the file are empty.
type location struct {
	fromTop, fromHome, fromRoot string
}

func (s *Subject) locate(abs string) location {
	top := strings.TrimPrefix(filepath.ToSlash(abs[len(filepath.VolumeName(abs)):]), "/")
	return location{top, below(s.Home, abs), s.Rel(abs)}
}

// splitPaths parts "src/**,!src/x.ts" at the commas outside braces.
func splitPaths(specifier string) []string {
	var patterns []string
	start, depth := 0, 0
	for i := 0; i < len(specifier); i++ {
		switch specifier[i] {
		case '\\':
			i++
		case '{', '[':
			depth++
		case '}', ']':
			depth--
		case ',':
			if depth == 0 {
				patterns, start = append(patterns, strings.TrimSpace(specifier[start:i])), i+1
			}
		}
	}
	return append(patterns, strings.TrimSpace(specifier[start:]))
}

// among reports whether a pattern names the file, and none that begins with "!" does.
func (l *location) among(patterns []string) bool {
	found := false
	for _, pattern := range patterns {
		pattern, excepted := strings.CutPrefix(pattern, "!")
		if l.matches(pattern) {
			if excepted {
				return false
			}
			found = true
		}
	}
	return found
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
	case !strings.Contains(strings.TrimSuffix(strings.TrimSuffix(pattern, "/**"), "/"), "/"):
		// One name, of a file or of a folder, is found at any depth.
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
		if ok, _ := doublestar.Match(pattern, name); ok { // Parse refuses a bad pattern
			return true
		}
	}
	return false
}

// Unmatched returns the rules of a guard that are about the project's files and
// name none of them, which is often a slip. files returns their paths from the root.
func Unmatched(g entry.Guard, files func() []string) (rules []string) {
	leadsOutside := func(pattern string) bool { return pattern[0] == '/' || pattern[0] == '~' }
	for _, rule := range slices.Concat([]string{g.Rule}, g.Values(entry.Needs), g.Values(entry.Since)) {
		r, err := Parse(rule)
		if err != nil || r.paths == nil || r.Tool == "Write" || slices.ContainsFunc(r.paths, leadsOutside) {
			continue
		}
		named := func(file string) bool {
			if strings.HasSuffix(file, "/") {
				file += "any" // a folder whose files are not listed
			}
			return (&location{fromRoot: file}).among(r.paths)
		}
		if !slices.ContainsFunc(files(), named) {
			rules = append(rules, rule)
		}
	}
	return rules
}
