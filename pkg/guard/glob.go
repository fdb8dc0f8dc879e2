package guard

import "strings"

// innerSpace stands for a space inside one argument of a command.
const innerSpace = '\x00'

// glob matches text against a pattern in which "*" is any run of bytes.
func glob(pattern, text string) bool {
	p, t := 0, 0
	star, resume := -1, 0
	for t < len(text) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume = p, t
			p++
		case p < len(pattern) && (pattern[p] == text[t] || text[t] == innerSpace && withinPhrase(pattern, p)):
			p++
			t++
		case star < 0:
			return false
		default:
			resume++
			p, t = star+1, resume
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}

// withinPhrase reports whether pattern[p] is a space that may stand inside an
// argument, as in *DROP TABLE*. One beside a "*" or before an option separates
// arguments, so "* --force *" is not found in a commit message.
func withinPhrase(pattern string, p int) bool {
	return pattern[p] == ' ' && p > 0 && pattern[p-1] != '*' &&
		p+1 < len(pattern) && pattern[p+1] != '*' && pattern[p+1] != '-'
}
