package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"heed/internal/problem"

	"github.com/tailscale/hujson"
)

const (
	bom        = "\ufeff"
	whitespace = " \t\r\n"
)

// A document is a settings file as a syntax tree that keeps every byte.
type document struct {
	hasBOM bool
	tree   hujson.Value
	// The file's own habits, which whatever is added follows.
	newline, indent, afterColon string
}

// parse reads a settings file and checks the shape of the parts that heed
// edits. A blank file counts as an empty object.
func (h Hooks) parse(settings []byte) (*document, error) {
	if bytes.IndexByte(settings[:min(len(settings), 4)], 0) >= 0 {
		return nil, problem.At("", 1, "", "the file is UTF-16, and settings must be saved as UTF-8")
	}
	text, hasBOM := bytes.CutPrefix(settings, []byte(bom))
	d := &document{hasBOM: hasBOM, newline: "\n", indent: "  ", afterColon: " "}
	if bytes.Contains(text, []byte("\r\n")) {
		d.newline = "\r\n"
	}
	if len(bytes.Trim(text, whitespace)) == 0 {
		text = []byte("{}" + d.newline)
	}
	// hujson would accept comments and trailing commas, which are not JSON.
	strict := text
	if h.Comments {
		strict = WithoutComments(text)
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(strict, new(json.RawMessage))); ok {
		return nil, problem.At("", lineAt(text, int(syntax.Offset)-1), "", "not valid JSON: "+syntax.Error())
	}
	var err error
	d.tree, err = hujson.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	if root, ok := d.tree.Value.(*hujson.Object); ok && len(root.Members) > 0 {
		lead := string(root.Members[0].Name.BeforeExtra)
		d.indent = indentOf(lead)
		d.afterColon = leadingSpace(strings.Trim(string(root.Members[0].Value.BeforeExtra), "\r\n"))
	}
	return d, h.checkShape(d.root(), text)
}

// WithoutComments returns JSON with spaces in place of its comments. What does
// not parse comes back as it is.
func WithoutComments(text []byte) []byte {
	standard, err := hujson.Standardize(bytes.Clone(text))
	if err != nil {
		return text
	}
	return standard
}

// indentOf returns the indentation of the last line of what leads up to a value.
func indentOf(lead string) string { return leadingSpace(lead[strings.LastIndexByte(lead, '\n')+1:]) }

func leadingSpace(text string) string { return text[:len(text)-len(strings.TrimLeft(text, " \t"))] }

func (h Hooks) checkShape(root node, text []byte) error {
	var err error
	expect := func(n node, kind hujson.Kind, shape string) {
		if err == nil && n.exists() && n.value.Value.Kind() != kind {
			line := lineAt(text, n.value.StartOffset)
			err = problem.At("", line, "", cmp.Or(n.path, "the settings")+" must be "+shape)
		}
	}
	expect(root, '{', "an object")
	expect(root.member("hooks"), '{', "an object")
	for _, g := range h.Groups {
		expect(root.member("hooks").member(g.Event), '[', "an array")
	}
	if h.Allow != nil {
		expect(root.member("permissions"), '{', "an object")
		expect(root.member("permissions").member("allow"), '[', "an array")
	}
	return err
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n"))
}

func (d *document) root() node { return node{doc: d, value: &d.tree, lead: d.newline} }

func (d *document) bytes() []byte {
	if d.hasBOM {
		return append([]byte(bom), d.tree.Pack()...)
	}
	return d.tree.Pack()
}
