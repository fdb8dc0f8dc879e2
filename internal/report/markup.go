package report

import (
	"fmt"
	"html"
	"strings"

	"heed/pkg/memory"
)

// markup is safe to put into the page. Only [text] makes it from stored text.
// html/template would do the same, but linking it adds 2.5 MB to the program
// and 8% to the instructions of a hook call.
type markup string

// literal is markup that must be a constant: no string variable converts to it unasked.
type literal string

func text(format literal, args ...any) markup {
	return markup(html.EscapeString(memory.Safe(fmt.Sprintf(string(format), args...))))
}

// tag returns an element. open is its name and any constant attributes.
func tag(open literal, children ...markup) markup { return shape(open, nil, children...) }

// shape is [tag] with numbers for the verbs in open.
func shape(open literal, numbers []float64, children ...markup) markup {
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
