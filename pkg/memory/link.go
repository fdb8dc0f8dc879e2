package memory

import (
	"net/url"
	"strings"
)

// Link returns the markdown file that an index line points to, relative to the
// index, or nothing if the line does not begin with such a link.
func Link(line string) string {
	line = strings.TrimLeft(line, " \t-*+_|0123456789.")
	_, rest, ok := strings.Cut(line, "](")
	if !ok || !strings.HasPrefix(line, "[") {
		return ""
	}
	target, _, _ := strings.Cut(rest, ")")
	target, _, _ = strings.Cut(strings.Trim(target, "<>"), "#")
	if decoded, err := url.PathUnescape(target); err == nil {
		target = decoded
	}
	if !isMarkdown(target) || strings.Contains(target, "://") {
		return ""
	}
	return target
}
