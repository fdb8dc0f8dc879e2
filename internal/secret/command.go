package secret

import "strings"

// asArgument returns the secret that follows its name in a command or a call:
// --password X, ENV API_KEY X, setenv("API_KEY", "X") and PASSWORD 'X'.
func asArgument(s string, n name) span {
	word := s[n.start:n.end]
	if at := skip(s, n.end, `\"'`); at > n.end && strings.HasPrefix(s[at:], ",") {
		v := valueAt(s, skip(s, at+1, " "))
		called := strings.HasSuffix(strings.TrimRight(s[:n.start], `\"'`), "(")
		if !v.quoted || !called {
			return span{}
		}
		if shouted(word) && !shouted(v.text) {
			return v.as(n.role, certain)
		}
		return v.as(n.role, stated)
	}
	at := skip(s, n.end, " ")
	if at == n.end || strings.HasPrefix(s[at:], "-") || strings.HasPrefix(word, "--no-") {
		return span{}
	}
	v, before := valueAt(s, at), wordBefore(s, n.start)
	switch {
	case word[0] == '-':
		return v.as(n.role, afterFlag(v, before))
	case v.isString() && oneOf(before, "with encrypted login"), before == "ENV",
		oneOf(before, "set setx setenv") && strings.Contains(word, "_") && endsLine(s, v.end):
		return v.as(n.role, certain)
	case word == "AUTH": // Redis
		return v.as(token, stated)
	}
	return span{}
}

// afterFlag tells a flag's value from the next word of a sentence about the flag.
func afterFlag(v value, wordBeforeFlag string) tie {
	const prose = "flag flags option argument and the for when with from was instead takes"
	if !v.quoted && (oneOf(v.text, prose) || oneOf(wordBeforeFlag, "the")) {
		return stated
	}
	return certain
}

// pipedIn returns the secret in "echo X | docker login --password-stdin" and
// "echo X | gh secret set NAME".
func pipedIn(s string, n name) span {
	if !oneOf(s[n.start:n.end], "secret --password-stdin --with-token") {
		return span{}
	}
	from := lineStart(s, n.start)
	feeder := s[from : from+max(strings.LastIndexByte(s[from:n.start], '|'), 0)]
	echo := max(strings.LastIndex(feeder, "echo "), strings.LastIndex(feeder, "printf "))
	if echo < 0 {
		return span{}
	}
	text := strings.TrimRight(feeder[echo:], " ")
	start := strings.LastIndexByte(text, ' ') + 1
	if quote := text[len(text)-1]; quote == '"' || quote == '\'' {
		start = max(strings.LastIndexByte(text[:len(text)-1], quote), 0)
	}
	if start == 0 {
		return span{}
	}
	return valueAt(s, from+echo+start).as(password, certain)
}

// passwordFlags lists the programs to which a flag of one letter gives a password.
var passwordFlags = [...]struct {
	flag, programs string
	// joined flags take their value with no space between.
	joined bool
}{
	{"-p", "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb-dump 7z", true},
	{"-p", "sshpass login mongo mongosh mongodump mongorestore cqlsh", false},
	{"-P", "sqlcmd bcp zip unzip mosquitto_pub mosquitto_sub", false},
	{"-a", "redis-cli valkey-cli", false},
	{"-w", "ldapsearch ldapadd ldapmodify", false},
}

// afterShortFlag returns the secret given to s[start:end], a flag whose meaning
// depends on the program.
func afterShortFlag(s string, start, end int) span {
	flag := s[start:end]
	if flag == "-u" || flag == "--user" {
		v := valueAt(s, skip(s, end, " ="))
		if user, _, ok := strings.Cut(v.text, ":"); ok && strings.Contains(s[lineStart(s, start):start], "curl ") {
			return v.from(len(user)+1).as(password, certain)
		}
	}
	for _, f := range passwordFlags {
		at := skip(s, end, " =")
		if f.joined {
			at = start + len(f.flag)
		}
		if !strings.HasPrefix(flag, f.flag) || !f.joined && flag != f.flag || !belongsTo(s, start, f.programs) {
			continue
		}
		v := valueAt(s, at)
		port := len(v.text) <= len("65535:65535") && skip(v.text, 0, decimalDigits+":") == len(v.text) &&
			(len(v.text) <= len("65535") && !f.joined || strings.Contains(v.text, ":"))
		if !port && !strings.HasPrefix(v.text, "-") && !oneOf(flag, "-print -print0 -printf -prune -perm -path") {
			return v.as(password, certain)
		}
	}
	return span{}
}

// belongsTo reports whether the flag at i is an argument of one of the programs:
// between them stand only other flags with their values, and one operand.
func belongsTo(s string, i int, programs string) bool {
	line := s[lineStart(s, i):i]
	line = line[strings.LastIndexAny(line, "|;`")+1:]
	operands := 0
	for line != "" && operands <= 2 {
		line = strings.TrimRight(line, " \t\\\r\n")
		at := strings.LastIndexAny(line, " \t")
		word := line[at+1:]
		line = line[:at+1]
		program := strings.TrimSuffix(word[strings.LastIndexAny(word, `/("'`)+1:], ".exe")
		switch {
		case strings.HasPrefix(word, "-"):
			operands = max(operands-1, 0) // the word after it was its value
		case oneOf(program, programs) && (!strings.Contains(word, "/") || strings.Contains(word, "bin/")):
			return operands <= 1
		default:
			operands++
		}
	}
	return false
}

// identifiedBy returns the password in SQL's IDENTIFIED [WITH plugin] BY 'X'.
func identifiedBy(s string, i int) span {
	for range 3 {
		i = skip(s, i, " ")
		word := s[i:run(s, i, "_")]
		i += len(word)
		if v := valueAt(s, skip(s, i, " ")); oneOf(word, "by") && v.isString() && s[v.start-1] == '\'' {
			return v.as(password, certain)
		}
	}
	return span{}
}
