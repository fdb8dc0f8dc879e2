package capture

import (
	"strings"

	"heed/internal/shell"
)

// lastingSentence reports whether a sentence is worded like a standing rule.
func lastingSentence(sentence string) bool {
	if strings.HasSuffix(strings.TrimRight(sentence, " !)"), "?") {
		return false
	}
	s := normal(sentence)
	first, _, _ := strings.Cut(s[1:], " ")
	if !statesRule(s) || shell.Among(first, "why what whats which where who should is are does did can could would") {
		return false
	}
	return !says(s, " for now ", " this time ", " this once ", " for today ", " for this one ", " temporarily ")
}

// normal lowers a sentence and spaces its words, with "," for each pause and
// "x" for anything quoted, whose words are not the user's own.
func normal(sentence string) string {
	sentence = strings.ReplaceAll(sentence, "’", "'")
	out := append(make([]byte, 0, len(sentence)+16), ' ')
	space := func() {
		if out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	for i := 0; i < len(sentence); i++ {
		c := sentence[i]
		last := i+1 == len(sentence) || sentence[i+1] == ' '
		starts := out[len(out)-1] == ' '
		switch {
		case c == '"' || c == '`' || c == '\'' && starts:
			if length := strings.IndexByte(sentence[i+1:], c); length >= 0 {
				out, i = append(out, 'x'), i+length+1
			}
		case c == '\'' || c == '*':
		case c == ' ':
			space()
		case c == '(' || c == ')' || last && strings.IndexByte(",;:.!?", c) >= 0 || c == '-' && starts && last:
			space()
			out = append(out, ", "...)
		case strings.HasPrefix(sentence[i:], "—"):
			space()
			out, i = append(out, ", "...), i+len("—")-1
		case 'A' <= c && c <= 'Z':
			out = append(out, c|' ')
		default:
			out = append(out, c)
		}
	}
	space()
	return string(out)
}

func statesRule(s string) bool {
	if says(s, " from now on ", " from here on ", " going forward ", " henceforth ",
		" for future reference ", " as a rule ", " general rule ", " rule of thumb ", " house rule", " house style ",
		" our convention", " our policy ", " team policy ", " company policy ", " i told you ", " ive told you ",
		" already told you ", " i already said ", " keep telling you ", " how many times do i ", " how many times have i ", " for the last time ",
		" dont ever ", " do not ever ", " never again ", " never ever ", " under no circumstances ",
		" moving forward , ", " ab jetzt ", " a partir de ahora ", " désormais ") ||
		containsAny(s, "今後は", "これからは", "二度と", "从现在开始", "以后不要", "以后都") {
		return true
	}
	scoped := says(s, " in this repo", " in this project ", " in this codebase ", " on this team ", " around here ")
	objects := hasAnyPrefix(s, " no , ", " nope , ", " wrong , ", " again , ", " no dont ", " no use ", " no we ", " actually , we ")
	for clause := range strings.SplitSeq(s, " , ") {
		if orders(bare(clause), s, scoped || objects) {
			return true
		}
	}
	return false
}

// says reports whether s has one of the phrases, which begin with a space. It
// is several times faster than a search for each, which would stop at every word.
func says(s string, phrases ...string) bool {
	for i := 0; i+1 < len(s); i++ {
		if s[i] != ' ' {
			continue
		}
		for _, phrase := range phrases {
			if phrase[1] == s[i+1] && strings.HasPrefix(s[i:], phrase) {
				return true
			}
		}
	}
	return false
}

// bare removes the words that only lead into a clause.
func bare(clause string) string {
	clause = strings.TrimSpace(clause) + " "
	for {
		word, rest, _ := strings.Cut(clause, " ")
		switch word {
		case "please", "pls", "and", "but", "so", "also", "just", "ok", "okay", "oh", "hey", "btw", "fyi", "no", "actually":
			clause = rest
		default:
			return clause
		}
	}
}

// orders reports whether a clause of the sentence s lays down a rule. A pointed
// sentence objects to something or speaks for the whole project, so a plain
// order in it is enough.
func orders(clause, s string, pointed bool) bool {
	word, rest, _ := strings.Cut(clause, " ")
	second, _, _ := strings.Cut(rest, " ")
	switch word {
	case "never", "always":
		return imperative(second)
	case "stop", "quit":
		return strings.HasSuffix(second, "ing")
	case "use", "prefer":
		return word == "prefer" || pointed || says(s, " , not ", " , never ") ||
			strings.Contains(rest, " not ") && strings.Count(rest, " ") <= 4
	case "dont", "do", "avoid", "only":
		return (word != "do" || second == "not") && !shell.Among(second, "worry bother know think") &&
			(pointed || containsAny(rest, " again ", " anymore ", " without asking ", " unless i ", " ever "))
	case "remember":
		return second == "that" || second == "we" || second == "" || hasAnyPrefix(rest, "to always ", "to never ")
	case "next":
		return second == "time" && !containsAny(rest, " i ", " it ", " we ")
	case "in":
		future := hasAnyPrefix(rest, "future ", "the future ") && !says(s, " we ", " i ", " it ", " might ", " may ", " will ")
		return future || pointed && containsAny(clause, " we ", " never ", " always ", " use ", " must ")
	case "whenever", "every", "each", "any", "anytime":
		if hasAnyPrefix(rest, "you ", "time you ") {
			return !says(s, " it fails ", " crashes ", " i get ", " you get ")
		}
	case "make", "be":
		return containsAny(clause, "sure to always ", "sure to never ", "sure you always ", "sure you never ")
	case "we", "you", "i":
		return habit(word, rest, pointed)
	}
	return pointed && says(clause, " must ", " should never ") ||
		says(clause, " must always ", " must never ", " should always ", " is off limits ", " are off limits ")
}

// habit judges a clause that begins with we, you or I.
func habit(who, rest string, pointed bool) bool {
	if hasAnyPrefix(rest, "should never ", "should always ", "must never ", "must always ", "are not allowed ", "need to always ") {
		return !strings.Contains(rest, " have ")
	}
	adverb, verb, _ := strings.Cut(rest, " ")
	verb, _, _ = strings.Cut(verb, " ")
	switch who {
	case "we":
		return (adverb == "never" || adverb == "always") && imperative(verb) || pointed && (adverb == "use" || adverb == "dont") ||
			hasAnyPrefix(rest, "dont use ", "do not use ", "dont allow ", "dont do ", "only use ", "only ever ", "no longer use ", "prefer ") ||
			adverb == "use" && (strings.Contains(rest, " here ") || strings.Contains(rest, " not "))
	case "you":
		return adverb == "keep" && strings.HasSuffix(verb, "ing") || hasAnyPrefix(rest, "always forget ")
	}
	return hasAnyPrefix(rest, "prefer ", "always want ", "never want ", "always prefer ", "want you to always ", "want you to never ",
		"dont want you to ", "hate when you ", "hate it when you ", "dont like when you ", "dont like it when you ")
}

// imperative reports whether the word after "never" or "always" gives an
// order, where "never mind" and "always fails" do not.
func imperative(word string) bool {
	past := strings.HasSuffix(word, "ed") && !shell.Among(word, "embed seed feed exceed proceed")
	thirdPerson := strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && word != "focus"
	return word != "" && !past && !thirdPerson && (!strings.HasSuffix(word, "ing") || word == "ping" || word == "bring") &&
		!shell.Among(word, "mind seen saw heard got get had been knew thought did done was were made ran said found went "+
			"see hit end reach the a an on at in to true false null good nice happy fun")
}
