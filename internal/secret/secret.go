// Package secret finds credentials in text and masks them.
//
// A secret is known by its own shape (a provider's prefix, a private key) or
// by its setting (a name, a flag, a URL). Randomness alone never counts, so
// hashes and ids survive. Every entry passes through here on a cold start,
// which is why this is one pass and uses no regular expression.
package secret

import "strings"

const masked = "[masked]"

// A Finding says what a secret is and at which byte it begins.
type Finding struct {
	Kind   string
	Offset int
}

// A span is a secret's place. The zero span is no secret.
type span struct {
	kind       string
	start, end int
}

func (p span) found() bool { return p.end > p.start }

// Find lists the secrets in s, in order.
func Find(s string) []Finding {
	var findings []Finding
	for p := next(s, 0); p.found(); p = next(s, p.end) {
		findings = append(findings, Finding{p.kind, p.start})
	}
	return findings
}

// Mask replaces each secret by "[masked]". Masking again changes nothing, and
// clean text is returned as it is, with no allocation.
func Mask(s string) string {
	// A mask is shorter than most secrets, so it can bring a name within reach
	// of another value.
	for p := next(s, 0); p.found(); p = next(s, 0) {
		var b strings.Builder
		done := 0
		for ; p.found(); p = next(s, done) {
			b.WriteString(s[done:p.start])
			b.WriteString(masked)
			done = p.end
		}
		b.WriteString(s[done:])
		s = b.String()
	}
	return s
}

// next returns the first secret announced by a word at or after i.
func next(s string, i int) span {
	for to := i; i < len(s); {
		switch {
		case i >= to:
			i, to = nextCue(s, i)
		case !wordByte[s[i]]:
			i++
		default:
			start := i
			for i < len(s) && wordByte[s[i]] {
				i++
			}
			if p := announced(s, start, i); p.found() {
				return p
			}
		}
	}
	return span{}
}

// announced returns the secret that the word s[start:end] is or introduces.
func announced(s string, start, end int) span {
	word := s[start:end]
	if p := providerKey(s, start, end); p.found() {
		return p
	}
	switch {
	case strings.HasSuffix(word, "BEGIN"):
		return privateKey(s, start, end)
	case strings.HasPrefix(s[end:], "://"):
		return inURL(s, end+len("://"))
	case strings.EqualFold(word, "bearer"):
		return bearer(s, end)
	}
	if p := assigned(s, start, end); p.found() {
		return p
	}
	switch {
	case word[0] == '-':
		return afterFlag(s, start, end)
	case strings.HasPrefix(s[end:], ":"):
		return afterUser(s, start, end)
	case telling(word):
		return inProse(s, start, end)
	}
	return span{}
}
