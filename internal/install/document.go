package install

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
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
func parse(settings []byte) (*document, error) {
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
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text, new(json.RawMessage))); ok {
		return nil, problem.At("", lineAt(text, int(syntax.Offset)-1), "", "not valid JSON: "+syntax.Error())
	}
	var err error
	if d.tree, err = hujson.Parse(text); err != nil {
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	if root, ok := d.tree.Value.(*hujson.Object); ok && len(root.Members) > 0 {
		lead := string(root.Members[0].Name.BeforeExtra)
		d.indent = lead[strings.LastIndexByte(lead, '\n')+1:]
		d.afterColon = strings.Trim(string(root.Members[0].Value.BeforeExtra), "\r\n")
	}
	return d, checkShape(d.root(), text)
}

func checkShape(root node, text []byte) error {
	var err error
	expect := func(n node, kind hujson.Kind, shape string) {
		if err == nil && n.exists() && n.value.Value.Kind() != kind {
			err = problem.At("", lineAt(text, n.value.StartOffset), "", cmp.Or(n.path, "the settings")+" must be "+shape)
		}
	}
	expect(root, '{', "an object")
	expect(root.member("hooks"), '{', "an object")
	for _, event := range root.member("hooks").children() {
		expect(event, '[', "an array")
	}
	expect(root.member("permissions"), '{', "an object")
	expect(root.member("permissions").member("allow"), '[', "an array")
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

// A node is a value in a document. One that does not exist has no members and
// no children. A change to its parent makes a node invalid.
type node struct {
	doc   *document
	value *hujson.Value
	// key is the name of a member, and path the keys that lead to it.
	key, path string
	// lead is the whitespace that the node's line, or the node, starts with.
	lead string
}

func (n node) exists() bool { return n.value != nil }

// raw returns the node's JSON as it stands in the file.
func (n node) raw() []byte {
	if !n.exists() {
		return nil
	}
	return hujson.Value{Value: n.value.Value}.Pack()
}

// text returns the value of a string.
func (n node) text() string {
	if n.exists() {
		if literal, ok := n.value.Value.(hujson.Literal); ok {
			return literal.String()
		}
	}
	return ""
}

func (n node) children() []node {
	if !n.exists() {
		return nil
	}
	var children []node
	switch v := n.value.Value.(type) {
	case *hujson.Object:
		for i := range v.Members {
			m := &v.Members[i]
			key := node{value: &m.Name}.text()
			children = append(children, node{n.doc, &m.Value, key, strings.TrimPrefix(n.path+"."+key, "."), string(m.Name.BeforeExtra)})
		}
	case *hujson.Array:
		for i := range v.Elements {
			children = append(children, node{n.doc, &v.Elements[i], "", n.path, string(v.Elements[i].BeforeExtra)})
		}
	}
	return children
}

// member returns the last member called key, which is the one the client reads.
func (n node) member(key string) node {
	for _, child := range slices.Backward(n.children()) {
		if child.key == key {
			return child
		}
	}
	return node{}
}

// add appends a value to an array, or to an object under key, laid out like
// its neighbours. It changes no other byte unless n was empty.
func (n node) add(key string, value any) node {
	lead, closing := n.layout()
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if _, prefix, ownLine := strings.Cut(lead, "\n"); ownLine {
		encoder.SetIndent(prefix, n.doc.indent)
	}
	_ = encoder.Encode(value) // heed's own types always encode
	// A literal is written out as it is, whatever JSON it holds.
	added := hujson.Value{Value: hujson.Literal(strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", n.doc.newline))}
	switch v := n.value.Value.(type) {
	case *hujson.Object:
		if len(v.Members) == 0 {
			v.AfterExtra = hujson.Extra(closing)
		}
		added.BeforeExtra = hujson.Extra(n.doc.afterColon)
		name := hujson.Value{BeforeExtra: hujson.Extra(lead), Value: hujson.String(key)}
		v.Members = append(v.Members, hujson.ObjectMember{Name: name, Value: added})
	case *hujson.Array:
		if len(v.Elements) == 0 {
			v.AfterExtra = hujson.Extra(closing)
		}
		added.BeforeExtra = hujson.Extra(lead)
		v.Elements = append(v.Elements, added)
	}
	children := n.children()
	return children[len(children)-1]
}

// layout returns the whitespace before a new last child and, for when it is
// also the first, the whitespace before the closing bracket.
func (n node) layout() (lead, closing string) {
	if children := n.children(); len(children) > 0 {
		lead = children[len(children)-1].lead
		if i := strings.LastIndexByte(lead, '\n'); i >= 0 {
			return n.doc.newline + lead[i+1:], ""
		}
		return n.doc.afterColon, ""
	}
	if i := strings.LastIndexByte(n.lead, '\n'); i >= 0 {
		closing = n.doc.newline + n.lead[i+1:]
		return closing + n.doc.indent, closing
	}
	return "", ""
}

// remove deletes the children that unwanted picks, and reports whether that
// took the last of them.
func (n node) remove(unwanted func(node) bool) (emptied bool) {
	children := n.children()
	left := len(children)
	for i, child := range slices.Backward(children) {
		if unwanted(child) {
			n.removeAt(i)
			left--
		}
	}
	return len(children) > 0 && left == 0
}

// removeAt clears the whitespace after what becomes the last child, which
// hujson would take as a request for a trailing comma.
func (n node) removeAt(i int) {
	switch v := n.value.Value.(type) {
	case *hujson.Object:
		if v.Members = slices.Delete(v.Members, i, i+1); i > 0 && i == len(v.Members) {
			v.Members[i-1].Value.AfterExtra = nil
		}
	case *hujson.Array:
		if v.Elements = slices.Delete(v.Elements, i, i+1); i > 0 && i == len(v.Elements) {
			v.Elements[i-1].AfterExtra = nil
		}
	}
}
