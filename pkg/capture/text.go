package capture

import (
	"slices"
	"strings"
	"unicode/utf8"

	"heed/internal/plain"
	"heed/internal/secret"
	"heed/internal/shell"
	"heed/pkg/memory/entry"
)

// A title or a reason ends with the last sentence that fits in partLength
// characters: twenty such decisions, shortened to titles, fit a briefing. Only
// a first sentence that is twice as long is cut inside.
const partLength = 300

// safe masks text. It comes before any cut, which could hide a secret's shape.
func safe(text string) string { return secret.Mask(plain.Text(text)) }

// line words a decision.
func line(title, reason string) string {
	title, reason = bound(title), bound(reason)
	if reason != "" && !strings.EqualFold(strings.TrimSuffix(reason, "."), title) {
		title += entry.Because + reason
	}
	return secret.Mask(title)
}

func bound(text string) string {
	text = plain.Line(safe(text))
	if len(text) <= partLength {
		return text
	}
	end, length := 0, 0
	for _, sentence := range plain.Sentences(plain.Clip(text, 3*partLength)) {
		length += utf8.RuneCountInString(sentence)
		if end > 0 && length > partLength {
			break
		}
		end += len(sentence)
	}
	return plain.Clip(strings.TrimSpace(text[:min(end, len(text))]), 2*partLength)
}

// unbullet removes a list marker.
func unbullet(line string) (text string, bulleted bool) {
	marker, rest, ok := strings.Cut(line, " ")
	number := strings.TrimLeft(marker, "0123456789")
	if ok && (shell.Among(marker, "- * + •") || number != marker && shell.Among(number, ". )")) {
		return strings.TrimSpace(rest), true
	}
	return line, false
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func hasAnyPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func cutPrefixFold(s, prefix string) (string, bool) {
	if len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix) {
		return s[len(prefix):], true
	}
	return s, false
}
