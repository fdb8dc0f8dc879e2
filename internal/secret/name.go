package secret

import "strings"

// A role is what a name says about its value.
type role uint8

const (
	harmless role = iota
	// doubtful names, such as "key", hold a secret only if it looks generated.
	doubtful
	// someKey is a variable such as STRIPE_KEY or S3_KEY, whose value may as well be a name.
	someKey
	// tokens are made by a machine, so a short or plain value is not one.
	token
	// passwords are chosen by people, and can be any word.
	password
)

func (r role) kind() string {
	if r == password {
		return "password"
	}
	return "token"
}

// A name is a word of the text, with what it says about a value.
type name struct {
	role       role
	start, end int
}

// nameAt judges the word s[start:end], with the one before it if they make a
// phrase such as "API key".
func nameAt(s string, start, end int) name {
	n := name{role: roleOf(s[start:end]), start: start, end: end}
	if hasSuffixFold(s[:end], "mot de passe") {
		n.role = password
	}
	if n.role == harmless || start == 0 || s[start-1] != ' ' && s[start-1] != '.' {
		return n
	}
	_, before := lastPart(s[max(0, start-shortestKey) : start-1])
	switch word := s[start:end]; {
	case oneOf(word, "key"):
		n.role = roleOfKey(before, false)
	case oneOf(word, "token") && oneOf(before, "design color theme"):
		n.role = harmless
	}
	return n
}

// lastPart splits the last word off a name in snake, kebab or camel case.
func lastPart(name string) (rest, part string) {
	name = strings.TrimRight(name, "_-.0123456789")
	i := len(name)
	for i > 0 && alnum(name[i-1]) {
		i--
		if i > 0 && upper(name[i]) && (lower(name[i-1]) || i+1 < len(name) && lower(name[i+1])) {
			break
		}
	}
	return name[:i], name[i:]
}

// shouted reports whether a name is written like an environment variable.
func shouted(name string) bool { return measure(name).lowers == 0 }

// hasStem spares most names the slower look at their words.
func hasStem(name string) bool {
	for i := 0; i+1 < len(name); i++ {
		third := name[min(i+2, len(name)-1)] | ' '
		switch stem := [3]byte{name[i] | ' ', name[i+1] | ' ', third}; string(stem[:]) {
		case "pas", "pat", "sec", "ses", "sig", "sal", "tok", "key", "cre", "coo", "aut", "sen":
			return true
		}
		if name[i]|' ' == 'p' && name[i+1]|' ' == 'w' {
			return true
		}
	}
	return false
}

// roleOf judges a name by its last word, or the one before a qualifier, as in
// API_KEY_STAGING.
func roleOf(name string) role {
	if !hasStem(name) {
		return harmless
	}
	rest, part := lastPart(name)
	if r := roleOfPart(rest, part); r != harmless || rest == "" {
		return r
	}
	r := roleOfPart(lastPart(rest))
	switch {
	case r == harmless:
		return harmless
	case oneOf(part, "prod production staging dev test live old new base value string"):
		return r
	case oneOf(part, "id name file path dir url uri arn hash sha type env var"):
		return harmless
	}
	return doubtful
}

func roleOfPart(rest, part string) role {
	_, before := lastPart(rest)
	switch {
	case hasSuffixFold(part, "password"), hasSuffixFold(part, "passwd"), hasSuffixFold(part, "passphrase"),
		hasSuffixFold(part, "secret"),
		oneOf(part, "passwords passcode passwort senha requirepass storepass keypass"):
		return password
	case oneOf(part, "pass pwd pw"):
		// Alone, "pass" is mostly a verb, and PWD the working directory.
		alone := before == "" && (oneOf(part, "pass") || part == "PWD")
		if alone || oneOf(before, "first second last next single multi one two render tests must should") {
			return token
		}
		return password
	case hasSuffixFold(part, "token"):
		if oneOf(before, "design color theme max min eos bos pad unk sep stop start end page next") {
			return harmless
		}
		return token
	case oneOf(part, "apikey secretkey accesskey privatekey authkey credential credentials creds"):
		return token
	case oneOf(part, "key"):
		return roleOfKey(before, shouted(rest) && shouted(part))
	case oneOf(part, "auth pat"):
		if before != "" && shouted(rest) {
			return token
		}
		return doubtful
	case oneOf(part, "sig signature salt cookie session sessionid"):
		return doubtful
	}
	return harmless
}

func roleOfKey(before string, variable bool) role {
	switch {
	case oneOf(before, "public pub publishable primary foreign sort partition cache idempotency hash object row"):
		return harmless
	case oneOf(before, "api secret access private auth signing encryption master license licence account client "+
		"app service subscription admin shared deploy consumer"):
		return token
	case before != "" && variable:
		return someKey
	}
	return doubtful
}
