package git

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
)

// Pattern returns the ignore pattern for exactly this path from the root.
func Pattern(path string) string {
	if !strings.ContainsAny(path, "\\*?[\n\r") { // building the replacer costs 3% of an event
		return "/" + path
	}
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "\n", "?", "\r", "?")
	return "/" + escape.Replace(path)
}

// info returns a file of the clone's info folder, whose lines hold on every branch.
func (c Checkout) info(name string) string { return filepath.Join(c.CommonDir, "info", name) }

const maxInfo = 1 << 20

// Excludes reports whether info/exclude has the pattern.
func (c Checkout) Excludes(pattern string) bool {
	text, _ := disk.Read(c.info("exclude"), maxInfo)
	return missing(text, []string{pattern}) == ""
}

// Exclude adds patterns to info/exclude.
func (c Checkout) Exclude(patterns ...string) error { return c.addInfo("exclude", patterns) }

// Include takes patterns out of info/exclude again.
func (c Checkout) Include(patterns ...string) error { return c.removeInfo("exclude", patterns) }

// AddAttributes adds lines to info/attributes, which outranks every .gitattributes.
func (c Checkout) AddAttributes(lines ...string) error { return c.addInfo("attributes", lines) }

// HasAttribute reports whether a line of info/attributes holds the text.
func (c Checkout) HasAttribute(text string) bool {
	lines, _ := disk.Read(c.info("attributes"), maxInfo)
	return c.Exists() && strings.Contains(lines, text)
}

// RemoveAttributes is the inverse of [Checkout.AddAttributes].
func (c Checkout) RemoveAttributes(lines ...string) error { return c.removeInfo("attributes", lines) }

func (c Checkout) addInfo(name string, lines []string) error {
	if !c.Exists() {
		return nil
	}
	text, err := disk.Read(c.info(name), maxInfo)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if added := missing(text, lines); added != "" {
		return disk.Append(c.info(name), added)
	}
	return nil
}

func (c Checkout) removeInfo(name string, lines []string) error {
	text, _ := disk.Read(c.info(name), maxInfo)
	if kept := NotIgnoring(text, lines...); c.Exists() && kept != text {
		return disk.Replace(c.info(name), kept, false)
	}
	return nil
}

// NotIgnoring is the inverse of [Ignoring].
func NotIgnoring(text string, patterns ...string) (kept string) {
	for line := range strings.Lines(text) {
		if !slices.Contains(patterns, strings.TrimRight(line, "\r\n")) {
			kept += line
		}
	}
	return kept
}

// Ignoring returns the text of an ignore file with the patterns in it.
func Ignoring(text string, patterns ...string) string { return text + missing(text, patterns) }

func missing(text string, patterns []string) string {
	present, added := strings.Split(strings.ReplaceAll(text, "\r", ""), "\n"), ""
	for _, pattern := range patterns {
		if !slices.Contains(present, pattern) {
			added += pattern + "\n"
		}
	}
	if added != "" && text != "" && !strings.HasSuffix(text, "\n") {
		added = "\n" + added
	}
	return added
}
