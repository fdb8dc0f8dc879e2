package secret

import "strings"

// assigned returns the secret in NAME=value, NAME: value and their spellings
// in JSON, XML, markdown and code. The name is s[start:end].
func assigned(s string, start, end int) span {
	sign := skip(s, skip(s, end, "\"'`*\\]"), " \t")
	after := skip(s, sign, ":=")
	tag := start > 0 && s[start-1] == '<' && strings.HasPrefix(s[end:], ">")
	switch {
	case tag || strings.HasPrefix(s[sign:], "=>"):
		after++
	case strings.HasPrefix(s[sign:], "："):
		after += len("：")
	case after == sign || after > sign+1 && s[sign:after] != ":=":
		return span{}
	}
	at := skip(s, after, " \t")
	if strings.HasPrefix(s[after:], "** ") {
		at = skip(s, after, "* ")
	}
	name := s[start:end]
	if hasSuffixFold(name, "authorization") {
		return authorization(s, at)
	}
	r := roleOfPhrase(s, start, end)
	tight := sign == end && s[sign] == '='
	if r == harmless || tight && at > after && !unwordly(valueAt(s, at).text) {
		return span{}
	}
	v := valueAt(s, at)
	if strings.EqualFold(v.text, name) && !v.quoted && !shouted(name) {
		return span{} // a keyword argument
	}
	// In "password: swordfish" only the line's shape tells a setting from prose.
	alone := r == password && endsLine(s, v.end) && (beginsLine(s, start) || strings.Contains(name, "_"))
	variable := r == password && shouted(name) && strings.Contains(name, "_") && s[sign] == '='
	if v.holds(r, tight || tag || v.quoted && s[v.start-1] != '`' || alone || variable) {
		return v.as(r.kind())
	}
	return span{}
}

// roleOfPhrase is [roleOf] for a name that may be two words, as "API key" is.
func roleOfPhrase(s string, start, end int) role {
	name := s[start:end]
	if !oneOf(name, "key token") || start == 0 || s[start-1] != ' ' && s[start-1] != '.' {
		return roleOf(name)
	}
	_, before := lastPart(s[max(0, start-shortestKey) : start-1])
	if strings.EqualFold(name, "key") {
		return roleOfKey(before, false)
	}
	if oneOf(before, "design color theme") {
		return harmless
	}
	return token
}

func beginsLine(s string, i int) bool {
	before := strings.TrimRight(s[:i], " \t-*")
	return before == "" || before[len(before)-1] == '\n'
}

func endsLine(s string, i int) bool {
	i = skip(s, i, " \t\r")
	return i == len(s) || s[i] == '\n' || s[i] == '#'
}

// authorization returns the credentials of a header whose value begins at i.
func authorization(s string, i int) span {
	i = skip(s, i, "\"'`\\")
	scheme := s[i:run(s, i, "-")]
	known := oneOf(scheme, "bearer basic token bot apikey api-key key digest negotiate")
	if known {
		i = skip(s, i+len(scheme), " ")
	}
	v := valueAt(s, i)
	if v.holds(token, false) || known && v.holds(token, measure(v.text).humps > 0 || len(v.text) >= shortestKey) {
		return v.as("authorization header")
	}
	return span{}
}

func bearer(s string, end int) span {
	at := skip(s, end, " :")
	if v := valueAt(s, at); at > end && len(v.text) >= 12 && v.holds(token, false) {
		return v.as("bearer token")
	}
	return span{}
}

// inProse returns the secret in "the password is …" and the like.
func inProse(s string, start, end int) span {
	if !strings.HasPrefix(s[end:], " ") {
		return span{}
	}
	// As in .netrc or "with password …", the value may follow at once.
	if v := valueAt(s, end+1); measure(v.text).digits > 0 && unwordly(v.text) {
		r := roleOfPhrase(s, start, end)
		if chosen := hasSuffixFold(s[start:end], "password"); v.holds(min(r, doubtful), false) ||
			v.holds(r, false) && !strings.ContainsAny(v.text, "/.=") && (chosen || len(v.text) >= 20) {
			return v.as(r.kind())
		}
	}
	// A few words may say whose it is: "the password for the staging db is".
	at := end + 1
	for words := 0; words < 6; words++ {
		next := run(s, at, "_-.@")
		word := s[at:next]
		at = skip(s, next, ": ")
		switch {
		case at == next:
			return span{}
		case oneOf(word, "is was to"):
			if hasPrefixFold(s[at:], "now ") {
				at += len("now ")
			}
			r, v := roleOfPhrase(s, start, end), valueAt(s, at)
			quoted := v.quoted && r == password && s[v.start-1] != '`' && word != "to"
			place := word == "to" && strings.ContainsAny(v.text, "/.")
			if v.holds(r, quoted) && !place && (r == password || len(v.text) >= 12) {
				return v.as(r.kind())
			}
		case words == 0 && !oneOf(word, "for of on"):
			return span{}
		}
	}
	return span{}
}

// afterFlag returns the secret given to the flag s[start:end].
func afterFlag(s string, start, end int) span {
	flag := s[start:end]
	if len(flag) < 2 {
		return span{}
	}
	at := skip(s, end, " =")
	line := s[max(0, start-200):start]
	line = line[strings.LastIndexAny(line, "\n|;")+1:]
	switch {
	case flag == "-u" || flag == "--user":
		v := valueAt(s, at)
		if user, _, ok := strings.Cut(v.text, ":"); ok && strings.Contains(line, "curl ") {
			v.start, v.text = v.start+len(user)+1, v.text[len(user)+1:]
			return v.password()
		}
	case flag == "-p" && (strings.HasSuffix(line, "sshpass ") || strings.Contains(line, " login ")),
		flag == "-a" && strings.Contains(line, "redis-cli "):
		return valueAt(s, at).password()
	case flag[1] == 'p' && (strings.Contains(line, "mysql") || strings.Contains(line, "mariadb ")):
		if !strings.Contains(line, "docker run") {
			return valueAt(s, start+2).password()
		}
	case at > end && flag[1] == '-' && !strings.HasPrefix(flag, "--no-"):
		r, v := roleOf(flag), valueAt(s, at)
		prose := oneOf(v.text, "flag flags option argument and the for when with from was instead takes")
		if !prose && !strings.HasPrefix(v.text, "-") && v.holds(r, r == password || v.quoted) {
			return v.as(r.kind())
		}
	}
	return span{}
}

func (v value) password() span {
	if v.holds(password, true) {
		return v.as("password")
	}
	return span{}
}

// afterUser returns the secret in the two forms of "who:secret" that need no
// scheme: a Telegram bot's token and a Go MySQL address.
func afterUser(s string, start, end int) span {
	rest := s[end+1 : min(len(s), end+80)]
	if digit(s[end-1]) && end-start >= 8 && strings.HasPrefix(rest, "AA") && run(rest, 0, "_-") >= 30 {
		return span{"Telegram token", end + 1, run(s, end+1, "_-")}
	}
	if text, _, ok := strings.Cut(rest, "@tcp("); ok && !strings.ContainsAny(text, " \n") {
		return value{start: end + 1, end: end + 1 + len(text), text: text}.password()
	}
	return span{}
}

// inURL returns the password or the webhook's secret in the URL whose
// authority begins at i.
func inURL(s string, i int) span {
	url := s[i:min(len(s), i+longestQuoted)]
	if end := strings.IndexAny(url, " \t\r\n\"'`<>"); end >= 0 {
		url = url[:end]
	}
	for _, hook := range [...]string{
		"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/",
		"discord.com/api/webhooks/", "discordapp.com/api/webhooks/", ".office.com/webhookb2/",
		"outlook.office.com/webhook/", "hooks.zapier.com/hooks/catch/",
	} {
		if at := strings.Index(url[:min(len(url), 100)], hook); at >= 0 {
			from := i + at + len(hook)
			if end := run(s, from, "/_-@"); end-from >= 12 {
				return span{"webhook", from, end}
			}
		}
	}
	info, after, ok := strings.Cut(url, "@")
	if !ok {
		return span{}
	}
	// A password may hold an "@" that nobody escaped.
	if end := strings.IndexAny(after, "/?,"); end >= 0 {
		after = after[:end]
	}
	info = url[:len(info)+1+strings.LastIndexByte(after, '@')]
	user, text, _ := strings.Cut(info, ":")
	port := skip(text, 0, "0123456789")
	switch {
	case strings.ContainsAny(user, "/?["), port > 0 && port < len(text) && strings.ContainsAny(text[port:port+1], "/?,"):
		return span{}
	case len(user) >= 20 && random(user) && !strings.Contains(user, "@"):
		return span{"token in a URL", i, i + len(info)}
	case standsIn(text):
		return span{}
	}
	return span{"password in a URL", i + len(user) + 1, i + len(info)}
}
