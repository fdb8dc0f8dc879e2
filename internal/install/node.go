package install

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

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
			path := strings.TrimPrefix(n.path+"."+key, ".")
			child := node{doc: n.doc, value: &m.Value, key: key, path: path, lead: string(m.Name.BeforeExtra)}
			children = append(children, child)
		}
	case *hujson.Array:
		for i := range v.Elements {
			element := &v.Elements[i]
			child := node{doc: n.doc, value: element, path: n.path, lead: string(element.BeforeExtra)}
			children = append(children, child)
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
	literal := strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", n.doc.newline)
	added := hujson.Value{Value: hujson.Literal(literal)}
	bare := n.bare()
	switch v := n.value.Value.(type) {
	case *hujson.Object:
		if bare {
			v.AfterExtra = hujson.Extra(closing)
		}
		added.BeforeExtra = hujson.Extra(n.doc.afterColon)
		name := hujson.Value{BeforeExtra: hujson.Extra(lead), Value: hujson.String(key)}
		v.Members = append(v.Members, hujson.ObjectMember{Name: name, Value: added})
	case *hujson.Array:
		if bare {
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
		if strings.Contains(lead, "\n") {
			return n.doc.newline + indentOf(lead), ""
		}
		return n.doc.afterColon, ""
	}
	if strings.Contains(n.lead, "\n") {
		closing = n.doc.newline + indentOf(n.lead)
		return closing + n.doc.indent, closing
	}
	return "", ""
}

// bare reports whether an object or an array holds nothing, not even a comment.
func (n node) bare() bool { return len(n.children()) == 0 && isEmpty(string(n.raw())) }

// remove deletes the children that unwanted picks, and reports whether that
// left the node bare.
func (n node) remove(unwanted func(node) bool) (emptied bool) {
	children := n.children()
	for i, child := range slices.Backward(children) {
		if unwanted(child) {
			n.removeAt(i)
		}
	}
	return len(children) > 0 && n.bare()
}

// removeAt clears the whitespace after what becomes the last child, which
// hujson would take as a request for a trailing comma.
func (n node) removeAt(i int) {
	switch v := n.value.Value.(type) {
	case *hujson.Object:
		v.Members = slices.Delete(v.Members, i, i+1)
		if i > 0 && i == len(v.Members) {
			v.Members[i-1].Value.AfterExtra = nil
		}
	case *hujson.Array:
		v.Elements = slices.Delete(v.Elements, i, i+1)
		if i > 0 && i == len(v.Elements) {
			v.Elements[i-1].AfterExtra = nil
		}
	}
}
