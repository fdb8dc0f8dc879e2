package capture

import (
	"strings"
	"unicode"

	"heed/internal/plain"
	"heed/internal/shell"
)

// firstParagraph returns the first prose of a markdown text or of a commit's
// body, with what follows it if it ends in a colon. The items of a list are
// joined with semicolons.
func firstParagraph(text string) string {
	var paragraph string
	var fence plain.Fence
	inTrailer := false
	for raw := range strings.Lines(text) {
		text := strings.TrimSpace(raw)
		inTrailer = isTrailer(text) || inTrailer && text != "" && hasAnyPrefix(raw, " ", "\t")
		code := fence.Code(raw)
		if code || inTrailer || text == "" || heading(text) != "" || isBoilerplate(text) {
			if paragraph == "" || text == "" && strings.HasSuffix(paragraph, ":") {
				continue
			}
			break
		}
		text, bulleted := unbullet(text)
		if bulleted && paragraph != "" && !strings.ContainsAny(paragraph[len(paragraph)-1:], ".:;!?") {
			paragraph += ";"
		}
		paragraph += " " + text
		if len(paragraph) > 16*partLength { // far more than is kept
			break
		}
	}
	return strings.TrimSpace(strings.TrimSuffix(paragraph, ":"))
}

func heading(line string) string {
	if rest := strings.TrimLeft(line, "#"); rest != line && strings.HasPrefix(rest, " ") {
		return strings.TrimSpace(rest)
	}
	return ""
}

// isTrailer reports whether a line is a field, such as "Ticket: 42" or
// "Reviewed-by: A. N. Other", and not a sentence that has a colon.
func isTrailer(line string) bool {
	key, value, ok := strings.Cut(line, ": ")
	if !ok || key == "" || strings.ContainsFunc(key, notInKey) || shell.Among(strings.ToLower(key), "why reason") {
		return false
	}
	named := strings.Contains(key, "-") && (unicode.IsUpper(rune(key[0])) || strings.HasSuffix(key, "-by"))
	sentence := strings.Count(value, " ") > 2 && !strings.HasSuffix(value, ">")
	return !sentence || named && (strings.Count(value, " ") < 6 || !strings.HasSuffix(value, "."))
}

func notInKey(r rune) bool {
	return r != '-' && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// isBoilerplate reports whether a line is a trailer, a signature or markup.
func isBoilerplate(line string) bool {
	words := strings.Fields(strings.ToLower(line))
	namesIssue := len(words) == 2 && strings.HasPrefix(words[1], "#") &&
		hasAnyPrefix(words[0], "fix", "close", "resolve", "ref", "see")
	signature := strings.Contains(line, "Generated with [") || strings.HasPrefix(line, "🤖") ||
		len(words) == 1 && strings.HasPrefix(line, "https://")
	return namesIssue || signature || isTrailer(line) || strings.Trim(line, "-=#") == "" ||
		hasAnyPrefix(line, "<!--", "|", "#\t", "This reverts commit ", "(cherry picked from ")
}
