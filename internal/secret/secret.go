// Package secret finds credentials in text and masks them.
//
// A secret is known by its own shape (a provider's prefix, a private key), or
// by two things together: a name near it, and how random it looks. The less the
// wording ties a value to the name, the more random the value must be; see
// [value.isSecret]. Randomness alone never counts, so hashes and ids survive.
//
// Every entry passes through here on a cold start, which is why this is one
// pass and uses no regular expression.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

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
	for _, p := range scan(s) {
		findings = append(findings, Finding{Kind: p.kind, Offset: p.start})
	}
	return findings
}

// Mask replaces each secret by "[masked]". Masking again changes nothing, and
// clean text is returned as it is, with no allocation.
func Mask(s string) string {
	// A mask is shorter than most secrets, so it can bring a name within reach
	// of another value.
	for spans := scan(s); len(spans) > 0; spans = scan(s) {
		var b strings.Builder
		done := 0
		for _, p := range spans {
			b.WriteString(s[done:p.start])
			b.WriteString(masked)
			done = p.end
		}
		b.WriteString(s[done:])
		s = b.String()
	}
	return s
}

// scan returns the secrets of s, in order and without overlaps.
func scan(s string) []span {
	spans := appendTranslated(nil, s)
	for i, cueEnd := 0, 0; i < len(s); {
		switch last := len(spans) - 1; {
		case last >= 0 && spans[last].start <= i && i < spans[last].end:
			i = spans[last].end
		case i >= cueEnd:
			i, cueEnd = nextCue(s, i)
		case !wordByte[s[i]]:
			i++
		default:
			start := i
			for i < len(s) && wordByte[s[i]] {
				i++
			}
			spans = appendAnnounced(spans, s, start, i)
		}
	}
	return merge(spans)
}

func merge(spans []span) []span {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	merged := spans[:0]
	for _, p := range spans {
		if last := len(merged) - 1; last >= 0 && p.start < merged[last].end {
			merged[last].end = max(merged[last].end, p.end)
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}

// appendAnnounced appends the secrets that the word s[start:end] is or names.
func appendAnnounced(spans []span, s string, start, end int) []span {
	if p := byShape(s, start, end); p.found() {
		return append(spans, p)
	}
	n := nameAt(s, start, end)
	if n.role == harmless {
		return spans
	}
	for _, find := range [...]func(string, name) span{assigned, inPair, asArgument, pipedIn} {
		if p := find(s, n); p.found() {
			return append(spans, p)
		}
	}
	return appendInSentence(appendInColumn(spans, s, n), s, n)
}

// byShape returns a secret that needs no name: its own shape, or that of the
// URL, header or command around it, gives it away.
func byShape(s string, start, end int) span {
	if p := providerKey(s, start, end); p.found() {
		return p
	}
	word := s[start:end]
	switch {
	case strings.HasSuffix(word, "BEGIN"):
		return privateKey(s, start, end)
	case strings.HasPrefix(s[end:], "://"):
		return inURL(s, end+len("://"))
	case strings.EqualFold(word, "bearer"):
		return bearer(s, end)
	case hasSuffixFold(word, "authorization"):
		return authorization(s, end)
	case strings.EqualFold(word, "identified"):
		return identifiedBy(s, end)
	case oneOf(word, "login credentials creds"):
		return afterLogin(s, end)
	case word[0] == '-':
		return afterShortFlag(s, start, end)
	case strings.HasPrefix(s[end:], ":"):
		return afterUser(s, start, end)
	}
	return span{}
}
