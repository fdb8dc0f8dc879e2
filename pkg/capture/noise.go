package capture

import (
	"slices"
	"strings"
	"unicode"

	"heed/internal/shell"
)

const (
	choreWords = "typo typos spelling misspelling lint linting linter fmt format formatting reformat gofmt gofumpt " +
		"goimports rustfmt prettier eslint ruff black isort flake rubocop clippy golangci whitespace indentation fixup"
	wordsAroundChores = "fix fixes fixed fixing correct run ran apply address resolve satisfy appease make happy " +
		"clean cleanup up a an the some more and with minor small trailing error errors warning warnings issue " +
		"issues failure failures code files go cargo auto readme docs comment comments"
)

// noise reports whether a commit message is a chore's: a fixup, work in
// progress, a lint or typo fix, or a merge that only keeps a branch current.
// Being short does not make it so, and neither does being about a linter.
func noise(message string) bool {
	subject, _ := split(message)
	subject = strings.ToLower(subject)
	if hasAnyPrefix(subject, "fixup!", "squash!", "amend!", "style:", "style(", "fix(lint)", "fix(typo)", "typo:") ||
		strings.HasSuffix(subject, "(wip)") || strings.HasSuffix(subject, "[wip]") || routineMerge(subject) {
		return true
	}
	wordsOf := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return !unicode.IsLetter(r) })
	}
	if words := wordsOf(subject); len(words) > 0 && words[0] == "wip" {
		return true
	}
	if kind, rest, ok := strings.Cut(subject, ": "); ok && !strings.Contains(kind, " ") && kind != "lint" {
		subject = rest
	}
	chore, words := false, wordsOf(subject)
	for i, word := range words {
		switch {
		case word == "wip" && i == 0:
			return true
		case shell.Among(word, choreWords):
			chore = true
		case chore && shell.Among(word, "in on from across"):
			return true
		case word == "remove" && slices.Contains(words, "whitespace"):
		case !shell.Among(word, wordsAroundChores):
			// As in "Fix typo: teh".
			return i > 1 && strings.HasPrefix(words[i-1], "typo") && strings.HasPrefix(words[0], "fix")
		}
	}
	return chore
}

func routineMerge(subject string) bool {
	rest, ok := strings.CutPrefix(subject, "merge ")
	if !ok {
		return false
	}
	source, after, _ := strings.Cut(strings.TrimPrefix(rest, "branch "), " ")
	source = strings.Trim(source, "'")
	// Work moving towards the trunk is news; the trunk moving into a branch is not.
	return source == "remote-tracking" || strings.HasPrefix(after, "of ") ||
		hasAnyPrefix(source, "origin/", "upstream/") ||
		shell.Among(source, "main master trunk") && (after == "" || strings.HasPrefix(after, "into ")) ||
		source == "develop" && strings.HasPrefix(after, "into ") && !shell.Among(after[len("into "):], "main master")
}

// Bookkeeping reports whether a captured line has heed's own wording, which
// makes unrelated decisions look alike.
func Bookkeeping(text string) bool {
	verb, rest, _ := strings.Cut(text, " ")
	switch verb {
	case "Added", "Removed", "Upgraded":
		rest = strings.TrimPrefix(rest, "dev ")
		return hasAnyPrefix(rest, "dependency ", "dependencies ", "migration ", "decision record ")
	case "Chose":
		return strings.Contains(rest, " (asked: ")
	}
	return hasAnyPrefix(text, "Approved plan: ", "Opened pull request")
}
