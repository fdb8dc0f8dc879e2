package guard

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"

	"heed/pkg/event"
)

// A pattern is a regular expression that is compiled only for a text that
// could match. Compiling fifty would cost as much as the rest of an event.
type pattern struct {
	source   string
	compiled *regexp.Regexp
}

func checkPattern(word, source string) error {
	if _, err := syntax.Parse(source, syntax.Perl); err != nil {
		return fmt.Errorf(`%s is not a valid regular expression (%s); put \ before a literal ( [ * + or ?, `+
			"and use no look-around", word, strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	return nil
}

func (p *pattern) find(text string, most int) []string {
	if !mayMatch(p.source, text) {
		return nil
	}
	if p.compiled == nil {
		compiled, err := regexp.Compile("(?m)" + p.source)
		if err != nil {
			return nil // Check reports it
		}
		p.compiled = compiled
	}
	// "$" is to match at the end of a line however the file ends its lines.
	if !strings.Contains(p.source, `\r`) {
		text = strings.ReplaceAll(text, "\r\n", "\n")
	}
	return p.compiled.FindAllString(text, most)
}

func (p *pattern) matches(text string) bool { return p.find(text, 1) != nil }

func (p *pattern) count(text string) int { return len(p.find(text, -1)) }

// broughtIn reports whether the new text has a match that the old one lacks:
// a different one, or more of the same.
func (p *pattern) broughtIn(edit event.Edit) bool {
	found := p.find(edit.New, len(edit.Old)+2)
	if found == nil {
		return false
	}
	had := map[string]int{}
	for _, match := range p.find(edit.Old, -1) {
		had[match]++
	}
	for _, match := range found {
		if had[match] == 0 {
			return true
		}
		had[match]--
	}
	return false
}

// mayMatch is false if the text lacks the literal that every match begins with.
func mayMatch(source, text string) bool {
	source, folded := strings.CutPrefix(source, "(?i)")
	if strings.Contains(source, "|") || strings.Contains(source, "(?") || strings.Contains(source, `\Q`) {
		return true
	}
	literal := leadingLiteral(strings.TrimPrefix(strings.TrimPrefix(source, "^"), `\b`))
	if folded {
		return strings.Contains(foldCase(text), foldCase(literal))
	}
	return strings.Contains(text, literal)
}

func foldCase(text string) string { return strings.ToLower(strings.ToUpper(text)) }

func leadingLiteral(source string) string {
	var literal []byte
	for i := 0; i < len(source); i++ {
		c := source[i]
		switch {
		case c == '?' || c == '*' || c == '{':
			return string(literal[:max(len(literal)-1, 0)]) // the last one may be absent
		case c == '\\' && i+1 < len(source) && !isNameByte(rune(source[i+1])):
			i++
			c = source[i]
		case c > '~' || strings.IndexByte(`\.+()[]^$`, c) >= 0:
			return string(literal)
		}
		literal = append(literal, c)
	}
	return string(literal)
}

// inputTexts returns each value of the call's input, and then the input as
// JSON, both without spaces and as people type it.
func (s *Subject) inputTexts() []string {
	if s.inputs == nil {
		var compact, spaced bytes.Buffer
		// What is not JSON has no values either.
		_ = json.Compact(&compact, []byte(s.Call.Input))
		_ = json.Indent(&spaced, compact.Bytes(), "", "")
		oneLine := strings.NewReplacer(",\n", ", ", "\n", "").Replace(spaced.String())
		s.inputs = append(s.Call.Input.Values(), compact.String(), oneLine)
	}
	return s.inputs
}
