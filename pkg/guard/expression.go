package guard

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"heed/internal/shell"
)

// An expression is the condition after "if", or a part of it.
type expression struct {
	// operator is a sign, a function's name, or one of the leaves below.
	operator string
	// text is a leaf's literal or field.
	text     string
	operands []*expression
}

const (
	fieldLeaf  = "field"
	numberLeaf = "number"
	textLeaf   = "text"
	truthLeaf  = "truth"

	comparisons = "== != < <= > >="
	functions   = "abs len has"
)

// An expressionParser reads from the front of what is left. Its first error
// sticks, and ends the reading.
type expressionParser struct {
	rest string
	err  error
}

func parseExpression(source string) (*expression, error) {
	p := &expressionParser{rest: source}
	e := p.binary(0)
	switch {
	case p.peek() != "":
		p.fail("%q is not expected there", p.peek())
	case !e.isTest():
		p.fail("it compares nothing")
	case len(e.fields(nil)) == 0:
		p.fail("it names no field of the call")
	}
	if p.err != nil {
		return nil, fmt.Errorf("if %s cannot be read: %w; write it as in price < cost * 1.1", code(source), p.err)
	}
	return e, nil
}

func (p *expressionParser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
	p.rest = ""
}

func inName(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.[]", r)
}

// peek returns the next token as it is typed, or nothing at the end.
func (p *expressionParser) peek() string {
	p.rest = strings.TrimSpace(p.rest)
	s := p.rest
	if name := s[:len(s)-len(strings.TrimLeftFunc(s, inName))]; name != "" || s == "" {
		return name
	}
	if s[0] == '"' || s[0] == '\'' {
		return s[:strings.IndexByte(s[1:], s[0])+2]
	}
	if len(s) > 1 && shell.Among(s[:2], "== != <= >= && ||") {
		return s[:2]
	}
	return string([]rune(s)[:1])
}

func (p *expressionParser) next() string {
	token := p.peek()
	p.rest = p.rest[min(len(token), len(p.rest)):]
	return token
}

// usualOperator lets people write words, and a single "=".
func usualOperator(token string) string {
	switch strings.ToLower(token) {
	case "or":
		return "||"
	case "and":
		return "&&"
	case "not":
		return "!"
	case "=":
		return "=="
	}
	return token
}

// binary reads the operators of one level, the loosest being 0.
func (p *expressionParser) binary(level int) *expression {
	levels := [...]string{"||", "&&", comparisons, "+ -", "* / %"}
	switch {
	case level == len(levels):
		return p.operand()
	case levels[level] == comparisons && usualOperator(p.peek()) == "!":
		p.next()
		return p.combine("!", p.binary(level))
	}
	left := p.binary(level + 1)
	for shell.Among(usualOperator(p.peek()), levels[level]) {
		left = p.combine(usualOperator(p.next()), left, p.binary(level+1))
	}
	return left
}

func (p *expressionParser) operand() *expression {
	token := p.next()
	switch {
	case token == "":
		p.fail("it ends too soon")
	case token == "-":
		return p.combine("-", &expression{operator: numberLeaf, text: "0"}, p.operand())
	case token == "(":
		inner := p.binary(0)
		if p.next() != ")" {
			p.fail("a parenthesis is not closed")
		}
		return inner
	case len(token) > 1 && (token[0] == '"' || token[0] == '\''):
		return &expression{operator: textLeaf, text: token[1 : len(token)-1]}
	case token == "null":
		return &expression{operator: textLeaf}
	case token == "true" || token == "false":
		return &expression{operator: truthLeaf, text: token}
	case number(token) != nil:
		return &expression{operator: numberLeaf, text: token}
	case shell.Among(token, functions) && p.peek() == "(":
		return p.combine(token, p.operand())
	case token[0] == '_' || unicode.IsLetter([]rune(token)[0]) && usualOperator(token) == token:
		path := strings.NewReplacer("[", ".", "]", "").Replace(strings.TrimPrefix(token, "tool_input."))
		return &expression{operator: fieldLeaf, text: path}
	default:
		p.fail("%q is not expected there", token)
	}
	return &expression{operator: fieldLeaf}
}

// combine refuses operands that the operator could never take.
func (p *expressionParser) combine(operator string, operands ...*expression) *expression {
	for _, e := range operands {
		if err := e.suits(operator); err != nil {
			p.fail("%w", err)
		}
	}
	return &expression{operator: operator, operands: operands}
}

func (e *expression) suits(operator string) error {
	switch {
	case e.operator == fieldLeaf:
	case operator == "len" || operator == "has":
		return fmt.Errorf("%s takes the name of a field", operator)
	case shell.Among(operator, "&& || !"):
		if !e.isTest() {
			return fmt.Errorf("%s joins comparisons, and is given a value", operator)
		}
	case e.isTest() && (e.operator != truthLeaf || !shell.Among(operator, "== !=")):
		return errors.New("a comparison is used as a value; join comparisons with && or ||")
	case e.operator == textLeaf && !shell.Among(operator, comparisons):
		return fmt.Errorf("%s takes numbers, and is given text", operator)
	}
	return nil
}

// isTest reports whether the expression can be true or false.
func (e *expression) isTest() bool {
	return shell.Among(e.operator, comparisons+" && || ! has "+fieldLeaf+" "+truthLeaf)
}

// fields appends the fields that the expression names, each once.
func (e *expression) fields(names []string) []string {
	if e.operator == fieldLeaf && !slices.Contains(names, e.text) {
		names = append(names, e.text)
	}
	for _, operand := range e.operands {
		names = operand.fields(names)
	}
	return names
}
