package secret

import "strings"

// A look is what a value seems to be, judged by its characters alone.
type look uint8

const (
	// technical values have a known form that is no secret's: a path, a host, a
	// version, a quantity, or a term such as SHA-256.
	technical look = iota
	// wordy values are a word, or words joined into a name.
	wordy
	// chosen values are words with digits or symbols, as people make passwords.
	chosen
	// hexadecimal values may be keys, but are more often hashes and UUIDs.
	hexadecimal
	// random values were made by a machine.
	random
)

func lookOf(text string) look {
	text = strings.TrimRight(text, "!?*")
	m := measure(text)
	switch {
	case m.digits == len(text) && len(text) >= 6:
		return chosen
	case m.symbols == 0 && isPlace(text), m.uppers+m.lowers == 0, isEmail(text), isCode(text):
		return technical
	case m.digits > 0 && len(text) >= shortestKey && skip(text, 0, "0123456789abcdefABCDEF-") == len(text):
		return hexadecimal
	case isTerm(text), isAdjective(text):
		return technical
	case isRandom(text):
		return random
	case m.digits > 0, m.symbols > 0, isDiceware(text):
		return chosen
	case m.unbroken >= 24 && m.humps == 0, surprises(text)*2 >= len(text): // letters that make no word
		return chosen
	}
	return wordy
}

// isRandom takes a third of the characters as the threshold. Among random
// letters and digits two in three surprise, and in names fewer than one in five.
func isRandom(text string) bool {
	n := surprises(text)
	return len(text) >= 12 && n >= 5 && 3*n >= min(len(text), longestValue)
}

// followers has, for each letter from a to z, the letters that commonly follow
// it. These 290 pairs make up 98% of those in Go's comments and sample prose.
var followers = [26]string{
	"bcdfgiklmnprstuvwxy", "aeijlorsuy", "acehiklortuy", "adeilorsuy", "abcdefgilmnopqrstuvwxy", "aefilortuy",
	"aehilnorsu", "aeiorstu", "abcdefgklmnopqrstvxz", "e", "aeins", "adefilostuvy", "abeimopsu",
	"acdefgiklmnostuvy", "abcdefgiklmnoprstuvw", "aehiloprstuy", "u", "acdefgiklmnoprstuvwy", "acehiklmnopstuwy",
	"acehilmoprstuwy", "abcdefgilmnoprst", "aeio", "aehinors", "aceipt", "einpst", "e",
}

// surprises counts the characters that no word would have after the one before:
// a digit beside a letter, a symbol, a capital that begins no word, or a rare pair.
func surprises(text string) int {
	text = text[:min(len(text), longestValue)]
	n := 0
	for i := 1; i < len(text); i++ {
		a, b := text[i-1], text[i]
		var surprising bool
		switch {
		case !alnum(a) || !alnum(b):
			surprising = symbol(a) || symbol(b)
		case digit(a) || digit(b):
			surprising = digit(a) != digit(b)
		case lower(a) && upper(b):
			surprising = i+2 >= len(text) || !lower(text[i+1]) || !lower(text[i+2])
		default:
			surprising = strings.IndexByte(followers[a|' '-'a'], b|' ') < 0
		}
		if surprising {
			n++
		}
	}
	return n
}

// isPlace reports whether text is a path, a file's name or a host.
func isPlace(text string) bool {
	folder, _, nested := strings.Cut(strings.TrimPrefix(text, "/"), "/")
	if nested && (!isRandom(text) || len(folder) >= 3 && skip(folder, 0, smallLetters+"_-") == len(folder)) {
		return true
	}
	host := strings.TrimSuffix(strings.TrimRight(text, decimalDigits), ":")
	at := strings.LastIndexByte(host, '.')
	ending := host[at+1:]
	extension := at > 0 && len(ending) >= 2 && len(ending) <= 4 && skip(ending, 0, smallLetters) == len(ending)
	return extension && len(text)-at <= len(".test:65535") && !isYear(text[len(host):])
}

// isCode reports whether text is a call, a generic type or a variable's name.
func isCode(text string) bool {
	head := text[:run(text, 0, "_.")]
	rest := text[len(head):]
	variable := strings.Contains(head, "_") && shouted(head) && upper(head[len(head)-1]) && !isRandom(head)
	return variable || strings.HasPrefix(rest, "()") || strings.HasPrefix(rest, "<") && len(head) > 2 && !isRandom(head)
}

func isYear(digits string) bool { return len(digits) == 4 && digit(digits[0]) }

func isEmail(text string) bool {
	user, host, ok := strings.Cut(text, "@")
	return ok && run(user, 0, "._-+") == len(user) && measure(host).symbols == 0 && isPlace(host)
}

// numberedTerms are the names of algorithms and standards that take a number.
const numberedTerms = "sha md aes rsa argon pbkdf bcrypt scrypt blake chacha xchacha poly crc hmac scram hkdf ed " +
	"curve secp hs rs es ps base utf oauth auth tls ssl pkcs x p v iso rfc fips cve ipv http s ec uint"

// units follow a number in a quantity.
const units = "s ms m min h d day days hour hours minute minutes b kb bit bits byte bytes char chars character " +
	"characters digit digits word words x k fa password"

// isTerm reports whether every number in text is explained by the letters beside
// it, as in SHA-256, argon2id, v2beta, 90d and the ticket PROJ-123.
func isTerm(text string) bool {
	first := strings.IndexAny(text, decimalDigits)
	if first < 0 || run(text, 0, "-_./+()") < len(text) || measure(text).unbroken > 12 {
		return false
	}
	if first == 0 {
		unit := text[skip(text, 0, decimalDigits+"-.+"):]
		return oneOf(unit[:run(unit, 0, "")], units)
	}
	head := text[:first]
	project := len(head) <= len("ABCDE-") && strings.HasSuffix(head, "-") && shouted(head)
	if project && skip(text, first, decimalDigits+"-") == len(text) {
		return true
	}
	_, stem := lastPart(strings.TrimRight(head, "("))
	return oneOf(stem, numberedTerms) && (len(stem) > 2 || surprises(text) <= 3)
}

// isAdjective reports whether text ends as "k8s-managed" does.
func isAdjective(text string) bool {
	at := strings.LastIndexByte(text, '-')
	last := text[at+1:]
	return at > 0 && len(last) > 4 && skip(last, 0, smallLetters) == len(last) && strings.HasSuffix(last, "ed") &&
		strings.Count(text, "-") < 3 && measure(text).symbols == 0
}

// isDiceware reports whether text is four or more whole words joined by hyphens.
func isDiceware(text string) bool {
	for word := range strings.SplitSeq(text, "-") {
		if len(word) < 4 {
			return false
		}
	}
	return strings.Count(text, "-") >= 3
}
