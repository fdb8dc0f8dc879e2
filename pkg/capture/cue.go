package capture

import (
	"slices"
	"strings"

	"heed/internal/plain"
)

// A cue is a kind of sentence that corrections are given in.
//
// Its patterns are runs of words. "a|b" is either word, "_" any word, "_ing"
// one with that ending and "," a pause. "^" is the start of a clause, and "$"
// that of the prompt. Apostrophes are dropped, and "do not" reads "dont".
type cue struct {
	weight   int
	patterns []string
}

// The weights of cues. Two weak ones make a hint, and so does any other alone.
const (
	weak    = 1
	strong  = 2
	certain = 4
)

// instructions are the cues that count in statements and requests. A question
// about the code that has the same words instructs nobody.
func instructions() []cue {
	return []cue{
		// It lays down a rule.
		{certain, []string{
			"^ never|always _", "we|you|should|must never|always", "dont|shouldnt ever", "from now|here on",
			"going|moving forward", "for future reference", "as a rule", "ab jetzt", "a partir de ahora", "désormais",
		}},
		// It speaks of every occasion.
		{strong, []string{
			"always|never|whenever|wherever|everywhere|convention|conventions|policy|memorize|memorise",
			"in future", "in the future", "next|every|each time", "^ remember", "for every|each|all",
			"in this|our repo|repository|project|codebase",
		}},
		// It forbids.
		{strong, []string{
			"^ dont|stop|avoid|quit _", "^ no need|more", "you dont|cant", "shouldnt|mustnt _", "better|rather not",
			"dont want|use|like|do", "not allowed", "off limits", "can we|you not|stop",
		}},
		// It says how things are done here.
		{strong, []string{
			"^ we use|prefer", "we also|only use", "i|id prefer|rather", "^ use|keep|prefer|only _", "please use",
			"should be _ing|only", "should|must only", "make sure",
		}},
		// It says how things ought to be.
		{weak, []string{"should|must|ensure", "we dont", "id like", "i want", "please"}},
		// It sets one way against another.
		{strong, []string{"instead", "rather than", ", not"}},
		// It is about the order of the work, or what was passed over.
		{weak, []string{"first", "before", "as well", "again", "already"}},
	}
}

// objections are the cues that count in any sentence.
func objections() []cue {
	return []cue{
		// It takes the agent to task.
		{strong, []string{
			"why _ you", "why not", "you|we didnt|havent|forgot|missed|broke|skipped|lost", "^ did|have|didnt you|we _",
			"you keep|should|need|must", "^ you can", "i|ive told|said|asked", "happen|happens|happening again",
		}},
		// It disagrees.
		{weak, []string{"$ no|nope|but|hmm|hmmm|wait|actually|ugh|why", "wrong|incorrect|broken"}},
	}
}

// Score says how much a prompt reads like a correction: the higher, the
// likelier. Only what seems typed counts, not code, quotations or pasted logs.
func Score(prompt string) int {
	var all, stated wordList
	lines := ownLines(prompt)
	for _, line := range lines {
		for _, sentence := range plain.Sentences(line) {
			words := normalWords(sentence)
			all = append(all, words...)
			if !isQuestion(sentence) || words.has("^ can|could you|we") {
				stated = append(stated, words...)
			}
		}
	}
	score, text := stated.weigh(instructions())+all.weigh(objections()), strings.Join(lines, "\n")
	if containsAny(text, "今後は", "これからは", "二度と", "从现在开始", "以后不要", "以后都") {
		score += certain
	}
	// Cues pile up in a specification or a pasted review, and corrections are short.
	const long = 450
	if len(text) > long {
		score -= strong
	}
	return max(score, 0)
}

func isQuestion(sentence string) bool {
	sentence = strings.TrimRight(sentence, " \n!)")
	return strings.HasSuffix(sentence, "?") || strings.HasSuffix(sentence, "？")
}

// MayCorrect reports whether a prompt objects or instructs. That is a reason to
// ask the agent, and never enough to write memory.
func MayCorrect(prompt string) bool { return Score(prompt) >= strong }

// wordList is a text as patterns see it. It ends in a pause.
type wordList []string

const pause = ","

// normalWords returns the words and pauses of a sentence.
func normalWords(sentence string) (words wordList) {
	sentence = strings.ToLower(withoutQuotations(sentence))
	for field := range strings.FieldsSeq(sentence + " .") {
		word := strings.Trim(field, ",;:.!?()*-—")
		word = strings.ReplaceAll(strings.ReplaceAll(word, "'", ""), "’", "")
		last := len(words) - 1
		switch {
		case word == "cannot":
			words = append(words, "cant")
		case last >= 0 && word == "not" && oneOf(words[last], "do|did|should|must|have"):
			words[last] += "nt"
		case last >= 0 && word == "mind" && words[last] == "never":
			words[last] = "nevermind"
		case word != "":
			words = append(words, word)
		}
		if word == "" || strings.ContainsAny(field[len(field)-1:], ",;:.!?)") {
			words = append(words, pause)
		}
	}
	return words
}

// withoutQuotations puts the word "x" for each quotation, whose words are not
// the person's own.
func withoutQuotations(line string) string {
	var out strings.Builder
	for {
		open := strings.IndexAny(line, "\"`")
		if open < 0 {
			return out.String() + line
		}
		_, after, closed := strings.Cut(line[open+1:], line[open:open+1])
		if !closed {
			return out.String() + line
		}
		out.WriteString(line[:open] + "x")
		line = after
	}
}

func (w wordList) weigh(cues []cue) (sum int) {
	for _, c := range cues {
		if slices.ContainsFunc(c.patterns, w.has) {
			sum += c.weight
		}
	}
	return sum
}

func (w wordList) has(pattern string) bool {
	anchor := pattern[0]
	pattern = strings.TrimLeft(pattern, "^$ ")
	first, _, _ := strings.Cut(pattern, " ")
	for i, word := range w {
		// The search for the first word is only a quick way to rule out most places.
		if strings.Contains(first, word) && w[i:].beginsWith(pattern) && w[:i].leadsTo(anchor) {
			return true
		}
	}
	return false
}

func (w wordList) beginsWith(pattern string) bool {
	for slot := range strings.SplitSeq(pattern, " ") {
		if len(w) == 0 || !oneOf(w[0], slot) {
			return false
		}
		w = w[1:]
	}
	return true
}

// leadsTo reports whether what follows these words is at an anchor.
func (w wordList) leadsTo(anchor byte) bool {
	const filler = "please|pls|and|but|so|also|just|then|lets|ok|okay|oh|hey|btw|yes|yeah|no"
	if anchor != '^' && anchor != '$' {
		return true
	}
	for _, word := range slices.Backward(w) {
		if word == pause && anchor == '^' {
			return true
		}
		if word != pause && !oneOf(word, filler) {
			return false
		}
	}
	return true
}

func oneOf(word, choices string) bool {
	for choice := range strings.SplitSeq(choices, "|") {
		if word == choice || choice[0] == '_' && word != pause && strings.HasSuffix(word, choice[1:]) {
			return true
		}
	}
	return false
}
