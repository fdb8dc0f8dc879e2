package report

import (
	"fmt"
	"html"
	"strings"

	"heed/internal/plain"
)

// markup is safe to put into the page. Only [text] makes it from stored text.
// html/template would do the same, at a cost to the start of every hook call.
type markup string

// literal is markup that must be a constant: no string variable converts to it unasked.
type literal string

func text(format literal, args ...any) markup {
	return markup(html.EscapeString(plain.Text(fmt.Sprintf(string(format), args...))))
}

// el returns an element. open is its name and any constant attributes.
func el(open literal, children ...markup) markup { return elf(open, nil, children...) }

// elf is [el] with numbers for the verbs in open.
func elf(open literal, numbers []float64, children ...markup) markup {
	args := make([]any, len(numbers))
	for i, n := range numbers {
		args[i] = n
	}
	name, _, _ := strings.Cut(string(open), " ")
	return markup("<"+fmt.Sprintf(string(open), args...)+">") + join(children) + markup("</"+name+">")
}

func join(parts []markup) markup {
	var b strings.Builder
	for _, part := range parts {
		b.WriteString(string(part))
	}
	return markup(b.String())
}
