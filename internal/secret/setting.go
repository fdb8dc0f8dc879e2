package secret

import "strings"

// valueStart returns where the sign and the value begin after a name that ends
// at i, as in NAME=value, "NAME": value and **NAME:** value. With no sign, ok is false.
func valueStart(s string, i int) (sign, at int, ok bool) {
	sign = skip(s, skip(s, i, "\"'`*\\]"), " \t")
	after := skip(s, sign, ":=")
	switch {
	case strings.HasPrefix(s[sign:], "=>"):
		after++
	case strings.HasPrefix(s[sign:], "："):
		after += len("：")
	case after == sign || after > sign+1 && s[sign:after] != ":=":
		return 0, 0, false
	}
	if strings.HasPrefix(s[after:], "** ") {
		after += len("**")
	}
	return sign, skip(s, after, " \t"), true
}

// assigned returns the secret in NAME=value, NAME: value and their spellings
// in JSON, XML, markdown and code.
func assigned(s string, n name) span {
	if strings.HasSuffix(s[:n.start], "<") && strings.HasPrefix(s[n.end:], ">") {
		return valueAt(s, n.end+1).as(n.role, certain)
	}
	sign, at, ok := valueStart(s, n.end)
	if !ok {
		return span{}
	}
	word, v := s[n.start:n.end], valueAt(s, at)
	if strings.EqualFold(v.text, word) && !v.quoted && !shouted(word) {
		return span{} // a keyword argument
	}
	variable := n.role == password && strings.Contains(word, "_")
	var isSetting bool
	switch {
	case sign == n.end && s[sign] == '=':
		isSetting = s[at-1] == '='
	case s[sign] == '=' && variable && shouted(word), v.isString():
		isSetting = true
	case n.role == password:
		// In "password: swordfish" only the line's shape tells a setting from prose.
		isSetting = endsLine(s, v.end) && (beginsLine(s, n.start) || variable) &&
			lookOf(v.text) != technical && !isRemark(v.text)
	}
	if isSetting {
		return v.as(n.role, certain)
	}
	if describes(s, v.end) {
		return span{}
	}
	return v.as(n.role, stated)
}

// inPair returns the secret of a setting whose name is itself a value:
// {"name": "API_KEY", "value": X}, its spellings in YAML and XML, and
// "gh secret set API_KEY --body X".
func inPair(s string, n name) span {
	isField := isNamedField(s, n)
	if !isField && !strings.Contains(s[n.end:min(len(s), n.end+2*longestValue)], " -") {
		return span{}
	}
	at := n.end
	for range 8 {
		start := skip(s, at, " \t\r\n\"'\\,:=/<>")
		at = run(s, start, "_-")
		word := s[start:at]
		if at == start || word == "-" || isField && oneOf(word, "name key") && s[start-1] != '/' {
			break
		}
		if word[0] == '-' && oneOf(word, "--body -b --value --secret-string") {
			return valueAt(s, skip(s, at, " =")).as(n.role, certain)
		}
		if isField && oneOf(word, "value parametervalue") {
			return fieldValue(s, at).as(n.role, certain)
		}
	}
	if !isField {
		return span{}
	}
	// The value may come first in the same object.
	from := lineStart(s, n.start)
	from += strings.LastIndexAny(s[from:n.start], "{}") + 1
	if i := strings.LastIndex(s[from:n.start], `"value"`); i >= 0 {
		return fieldValue(s, from+i+len(`"value"`)).as(n.role, certain)
	}
	return span{}
}

// isNamedField reports whether a name is the value of a field such as "name".
func isNamedField(s string, n name) bool {
	before := strings.TrimRight(s[max(0, n.start-longestValue):n.start], smallLetters+"./")
	before = strings.TrimRight(before, " \"'\\")
	field := strings.TrimRight(before, " \"'\\:=>")
	return len(field) < len(before) && (hasSuffixFold(field, "name") || hasSuffixFold(field, "key"))
}

func fieldValue(s string, i int) value {
	if strings.HasPrefix(s[i:], ">") {
		return valueAt(s, i+1)
	}
	if _, at, ok := valueStart(s, i); ok {
		return valueAt(s, at)
	}
	return value{}
}

// authorization returns the credentials of a header whose name ends at i.
func authorization(s string, i int) span {
	_, i, ok := valueStart(s, i)
	if !ok {
		return span{}
	}
	i = skip(s, i, "\"'`\\")
	scheme := s[i:run(s, i, "-")]
	known := oneOf(scheme, "bearer basic token bot apikey api-key key digest negotiate")
	if known {
		i = skip(s, i+len(scheme), " ")
	}
	v, t := valueAt(s, i), stated
	if known && (measure(v.text).humps > 0 || len(v.text) >= shortestKey || lookOf(v.text) == chosen) {
		t = certain
	}
	p := v.as(token, t)
	p.kind = "authorization header"
	return p
}

func bearer(s string, end int) span {
	at := skip(s, end, " :")
	if v := valueAt(s, at); at > end && len(v.text) >= 12 {
		p := v.as(token, stated)
		p.kind = "bearer token"
		return p
	}
	return span{}
}
