package likeness

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"heed/internal/terms"
)

const (
	negation = "¬"
	// Filler changes the tone of a rule, not what it demands.
	filler = " a an the please pls always we you i should must shall do does just really ever again also here any " +
		"is are be it its this that our your in on at for of use uses using used remember note okay ok code repo " +
		"project codebase "
	negations = " no not never dont don't doesn't doesnt shouldn't mustn't can't cannot isn't aren't won't avoid nor "
	// Opposites leave the subject as it is.
	opposites = " before after with without more less most least min max minimum maximum above below over under " +
		"up down off enable disable enabled disabled allow deny include exclude first last to from only "
	// Each set phrase means the word after its colon, or nothing.
	phrases = "|instead of:not|rather than:not|and not:not|from now on:|going forward:|make sure to:|make sure:" +
		"|be sure to:|i told you to:|i told you:|need to:|have to:|remember to:"
	// No word in those lists is longer.
	longestListed = 9
)

// A Reducer remembers the words that it has seen, for many texts. The zero
// value is ready. It is not safe for concurrent use.
type Reducer struct {
	// known is by the hash of the word as it was typed.
	known      map[uint64]word
	knownTerms []Term
	stems      map[string][]stem
	// spellings, if set, learns what each term stands for.
	spellings map[Term]string

	// These hold the text that was read last.
	fields      []string
	said, signs []uint64
	subject     []Term
}

// A word is what one field of a text adds to its wording.
type word struct {
	// says is zero for filler.
	says uint64
	// Its terms are Reducer.knownTerms[first:][:count].
	first, count uint32
	// These say whether it can begin a set phrase, and go on with one.
	opensPhrase, inPhrase bool
	isSign                bool
}

// Of reduces a text.
func (r *Reducer) Of(text string) Wording {
	r.read(text)
	slices.Sort(r.subject)
	w := Wording{text: text, terms: slices.Clone(slices.Compact(r.subject)), signs: digest(r.signs)}
	w.Subject = digest(w.terms)
	for _, term := range w.terms {
		w.sketch.add(term)
	}
	if len(r.said) == 0 {
		w.Meaning = " " + strings.ToLower(text)
	} else {
		w.Meaning, w.Opening = strconv.FormatUint(digest(r.said), 32), r.said[0]
	}
	return w
}

// digest hashes a list of hashes, in order. It is zero for an empty list.
func digest[Hash Term | uint64](hashes []Hash) (sum uint64) {
	const prime = 0x9e3779b185ebca87
	for _, hash := range hashes {
		sum = bits.RotateLeft64((sum^uint64(hash))*prime, 31) * prime
	}
	return sum
}

func (r *Reducer) read(text string) {
	if r.known == nil {
		r.known, r.stems = map[uint64]word{}, map[string][]stem{}
	}
	r.fields = appendFields(r.fields[:0], text)
	r.said, r.signs, r.subject = r.said[:0], r.signs[:0], r.subject[:0]
	fields := r.fields
	if len(fields) > 1 && strings.EqualFold(fields[0], "no,") { // "No, use pnpm" does not forbid pnpm
		fields = fields[1:]
	}
	for i := 0; i < len(fields); i++ {
		w := r.word(fields[i])
		if w.opensPhrase && i+1 < len(fields) && r.word(fields[i+1]).inPhrase {
			if means, length := phrase(fields[i:]); length > 0 {
				w, i = r.word(means), i+length-1
			}
		}
		if fields[i] == "A" && i > 0 { // plan A
			w = word{says: xxhash.Sum64String("a")}
		}
		if w.says != 0 {
			r.said = append(r.said, w.says)
		}
		if w.isSign {
			r.signs = append(r.signs, w.says)
		}
		r.subject = append(r.subject, r.knownTerms[w.first:][:w.count]...)
	}
}

// appendFields is [strings.Fields] into a list that is used again.
func appendFields(fields []string, text string) []string {
	for field := range strings.FieldsSeq(text) {
		fields = append(fields, field)
	}
	return fields
}

func (r *Reducer) word(field string) word {
	const longestKept = 16 // longer ones are paths and the like, which seldom recur
	if len(field) > longestKept {
		return r.newWord(bare(field))
	}
	key := xxhash.Sum64String(field)
	w, known := r.known[key]
	if !known {
		w = r.newWord(bare(field))
		r.known[key] = w
	}
	return w
}

func (r *Reducer) newWord(text string) word {
	mayBeListed := text != "" && len(text) <= longestListed
	listedIn := func(list string) bool { return mayBeListed && strings.Contains(list, " "+text+" ") }
	w := word{
		opensPhrase: mayBeListed && strings.Contains(phrases, "|"+text+" "),
		inPhrase:    mayBeListed && strings.Contains(phrases, " "+text),
	}
	if text == "" || listedIn(filler) {
		return w
	}
	if listedIn(negations) {
		w.says, w.isSign = xxhash.Sum64String(negation), true
		return w
	}
	w.says = xxhash.Sum64String(text)
	if !strings.ContainsFunc(text, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if stems := r.stemsOf(text); len(stems) == 1 {
			w.says = stems[0].hash
		}
	}
	w.isSign = strings.ContainsFunc(text, unicode.IsDigit) || listedIn(opposites)
	if !w.isSign {
		w.first = uint32(len(r.knownTerms))
		r.addTerms(text)
		w.count = uint32(len(r.knownTerms)) - w.first
	}
	return w
}

// addTerms takes a name such as src/label_printer.go by its parts, whose stems
// are known from other texts. The name as a whole is a term too, as it is spelt.
func (r *Reducer) addTerms(text string) {
	for _, name := range terms.Words(text) {
		for part := range strings.SplitSeq(name, "_") {
			for _, s := range r.stemsOf(part) {
				r.knownTerms = append(r.knownTerms, s.term)
			}
		}
		if strings.Contains(name, "_") {
			r.knownTerms = append(r.knownTerms, r.newStem(strings.ReplaceAll(name, "_", "")).term)
		}
	}
}

type stem struct {
	hash uint64
	term Term
}

func (r *Reducer) stemsOf(part string) []stem {
	stems, known := r.stems[part]
	if !known {
		for _, text := range terms.Append(nil, part) {
			stems = append(stems, r.newStem(text))
		}
		r.stems[part] = stems
	}
	return stems
}

func (r *Reducer) newStem(text string) stem {
	s := stem{hash: xxhash.Sum64String(text)}
	s.term = Term(s.hash) &^ 1
	if terms.Weight(text) < 1 {
		s.term |= 1
	}
	if r.spellings != nil {
		r.spellings[s.term] = text
	}
	return s
}

func bare(field string) string {
	field = strings.ReplaceAll(field, "’", "'")
	text := strings.TrimRight(strings.TrimLeft(field, "\"'`([“‘*"), "\"'`)]”*.,;:!?。！")
	switch {
	case text == "-" || text == "—" || text == "–":
		return ""
	case strings.HasPrefix(text, "-"): // -f is not -F
		return text
	}
	return strings.ToLower(text)
}

// phrase returns what the set phrase that begins fields means, and its length.
func phrase(fields []string) (means string, length int) {
	for set := range strings.SplitSeq(phrases[1:], "|") {
		said, means, _ := strings.Cut(set, ":")
		if first, _, _ := strings.Cut(said, " "); !strings.EqualFold(first, fields[0]) {
			continue
		}
		parts := strings.Fields(said)
		same := func(part, field string) bool { return part == bare(field) }
		if len(fields) >= len(parts) && slices.EqualFunc(parts, fields[:len(parts)], same) {
			return means, len(parts)
		}
	}
	return "", 0
}

// Stems returns the terms of a text's subject as words, sorted. Unlike
// [Wording.Subject], it is meant to be stored.
func Stems(text string) string {
	r := Reducer{spellings: map[Term]string{}}
	var stems []string
	for _, term := range r.Of(text).terms {
		stems = append(stems, r.spellings[term])
	}
	slices.Sort(stems)
	return strings.Join(stems, " ")
}
