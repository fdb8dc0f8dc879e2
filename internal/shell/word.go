package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// The bytes that a backslash escapes. Outside quotes that is all of them.
const (
	unquoted   = ""
	inQuotes   = "$`\"\\\n"
	inDocument = "$`\\\n"
)

// word resolves quotes, and what expansions the script itself determines. The
// others stay as typed and mark the place as dynamic.
func (w *walker) word(word *syntax.Word, at *place) string {
	if word == nil {
		return ""
	}
	return w.parts(word.Parts, unquoted, at)
}

// fields is [walker.word] for an argument, where a bare expansion is split.
func (w *walker) fields(word *syntax.Word, at *place) []string {
	own := *at
	own.dynamic = false
	text := w.word(word, &own)
	at.dynamic = at.dynamic || own.dynamic
	if len(word.Parts) == 1 && !own.dynamic {
		switch word.Parts[0].(type) {
		case *syntax.ParamExp, *syntax.CmdSubst:
			return strings.Fields(text)
		}
	}
	return []string{text}
}

func (w *walker) parts(parts []syntax.WordPart, escapes string, at *place) string {
	if len(parts) == 1 {
		return w.part(parts[0], escapes, at)
	}
	var b strings.Builder
	for _, part := range parts {
		b.WriteString(w.part(part, escapes, at))
	}
	return b.String()
}

func (w *walker) part(part syntax.WordPart, escapes string, at *place) string {
	inner := func() place {
		inner := w.subshell(at.unsure())
		inner.stdin, inner.outputs, inner.redirects, inner.dynamic = "", nil, nil, false
		return inner
	}
	switch p := part.(type) {
	case *syntax.Lit:
		return unescape(p.Value, escapes)
	case *syntax.SglQuoted:
		if p.Dollar {
			return interpret(p.Value)
		}
		return p.Value
	case *syntax.DblQuoted:
		return w.parts(p.Parts, inQuotes, at)
	case *syntax.ParamExp:
		if p.Param != nil {
			name, typed := p.Param.Value, at.typed(p)
			value, known := at.variables[name]
			if known && (typed == "$"+name || typed == "${"+name+"}") && w.spend(len(value)) {
				return value
			}
		}
		w.within(p, inner())
	case *syntax.CmdSubst:
		first := len(w.commands)
		w.list(p.Stmts, inner())
		if len(w.commands) == first+1 {
			if text, ok := w.commands[first].prints(); ok && w.spend(len(text)) {
				at.dynamic = at.dynamic || w.commands[first].Dynamic
				return strings.TrimRight(text, "\n")
			}
		}
	default:
		w.within(p, inner())
	}
	at.dynamic = true
	return at.typed(part)
}

func (at place) typed(node syntax.Node) string {
	return at.between(node.Pos().Offset(), node.End().Offset())
}

func (at place) between(start, end uint) string {
	end = min(end, uint(len(at.source)))
	return at.source[min(start, end):end]
}

func (w *walker) document(r *syntax.Redirect, at *place) string {
	if r.Hdoc == nil {
		return ""
	}
	text := r.Hdoc.Lit()
	if !strings.ContainsAny(at.typed(r.Word), `'"\`) {
		text = w.parts(r.Hdoc.Parts, inDocument, at)
	}
	if r.Op != syntax.DashHdoc {
		return text
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(strings.TrimLeft(line, "\t"))
	}
	return b.String()
}

func unescape(s, escapes string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] == '\\' && i+1 < len(s) && (escapes == unquoted || strings.IndexByte(escapes, s[i+1]) >= 0) {
			i++
			if s[i] == '\n' {
				continue
			}
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

// interpret resolves the escapes of $'…' and printf.
func interpret(s string) string {
	var b strings.Builder
	for {
		before, after, found := strings.Cut(s, `\`)
		b.WriteString(before)
		if !found {
			return b.String()
		}
		r, wide, rest, err := strconv.UnquoteChar(s[len(before):], '\'')
		switch {
		case err != nil:
			rest = after
			if !strings.HasPrefix(after, `"`) {
				b.WriteByte('\\')
			}
		case wide:
			b.WriteRune(r)
		default:
			b.WriteByte(byte(r))
		}
		s = rest
	}
}

// prints returns the command's output, if its words determine it.
func (c Command) prints() (string, bool) {
	switch args := c.Args[1:]; {
	case len(c.Outputs) > 0:
	case c.Args[0] == "cat" && (len(args) == 0 || len(args) == 1 && args[0] == "-"):
		return c.Stdin, c.Stdin != ""
	case c.Args[0] == "echo" && len(args) > 0 && args[0] == "-e":
		return interpret(strings.Join(args[1:], " ")) + "\n", true
	case c.Args[0] == "echo" && len(args) > 0 && args[0] == "-n":
		return strings.Join(args[1:], " "), true
	case c.Args[0] == "echo":
		return strings.Join(args, " ") + "\n", true
	case c.Args[0] == "printf" && len(args) > 0:
		return printf(args[0], args[1:])
	case c.Args[0] == "which" && len(args) == 1, c.Args[0] == "command" && len(args) == 2 && args[0] == "-v":
		// A path to the program is as good as its name.
		return args[len(args)-1], true
	}
	return "", false
}

// printf handles formats that have no verb but %s.
func printf(format string, args []string) (string, bool) {
	pieces := strings.Split(interpret(format), "%s")
	if strings.Count(format, "%") != len(pieces)-1 || len(format)*len(args) > maxScript {
		return "", false
	}
	var b strings.Builder
	for {
		for i, piece := range pieces {
			if i > 0 && len(args) > 0 {
				b.WriteString(args[0])
				args = args[1:]
			}
			b.WriteString(piece)
		}
		if len(args) == 0 || len(pieces) == 1 {
			return b.String(), true
		}
	}
}
