package secret

import "strings"

// afterUser returns the secret in the two forms of "who:secret" that need no
// scheme: a Telegram bot's token and a Go MySQL address.
func afterUser(s string, start, end int) span {
	rest := s[end+1 : min(len(s), end+80)]
	if digit(s[end-1]) && end-start >= 8 && strings.HasPrefix(rest, "AA") && run(rest, 0, "_-") >= 30 {
		return span{"Telegram token", end + 1, run(s, end+1, "_-")}
	}
	if text, _, ok := strings.Cut(rest, "@tcp("); ok && !strings.ContainsAny(text, " \n") {
		return value{start: end + 1, end: end + 1 + len(text), text: text}.as(password, certain)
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
	port := skip(text, 0, decimalDigits)
	isPort := port > 0 && strings.IndexAny(text[port:], "/?,") == 0
	switch {
	case isPort, strings.ContainsAny(user, "/?["):
		return span{}
	case len(user) >= 20 && looksLikeKey(user) && !strings.Contains(user, "@"):
		return span{"token in a URL", i, i + len(info)}
	case standsIn(text):
		return span{}
	}
	return span{"password in a URL", i + len(user) + 1, i + len(info)}
}
