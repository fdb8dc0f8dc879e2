package reader

import (
	"cmp"
	"strings"

	"github.com/adrg/frontmatter"
	"gopkg.in/yaml.v2"

	"heed/pkg/memory/entry"
)

// maxYAML is the largest header that is given to the YAML parser, whose cost is
// not linear on every input. A larger one is still read line by line.
const maxYAML = 8 << 10

// headerKeys tell a header from a note that stands between two dividers.
const headerKeys = "|name|description|type|title|summary|metadata|date|created|" +
	"updated|modified|last_updated|tags|paths|aliases|"

// A headerField is a key with the rest of its line and the lines that continue it.
type headerField struct {
	key, value string
	nested     bool
	line       int
}

func (r *reading) readFrontmatter() {
	first := r.firstShown(block{end: len(r.lines)})
	if first == len(r.lines) || r.lines[first].text != "---" {
		return
	}
	end, closed := r.headerEnd(first + 1)
	fields := r.headerFields(first+1, end)
	if !isHeader(fields) {
		return
	}
	var parsed Topic
	if closed {
		parsed = r.parseYAML(first, end, fields)
		end++
	} else {
		r.report(first, "the frontmatter is never closed", `end it with a line of "---"`)
	}
	r.Topic = Topic{
		Name:        headerValue(fields, parsed.Name, "name", "title"),
		Description: headerValue(fields, parsed.Description, "description", "summary"),
		Type:        strings.ToLower(headerValue(fields, parsed.Type, "type")),
	}
	if kind, _, ok := strings.Cut(r.Topic.Type, " #"); ok {
		r.Topic.Type = strings.Trim(kind, `"' `)
	}
	if written, ok := findDate(headerValue(fields, "", "updated", "last_updated", "modified", "date", "created")); ok {
		r.fileDate = written.in(unsettled)
	}
	if r.Role == entry.Knowledge && r.Topic.Type == "feedback" {
		r.Role = entry.Correction
	}
	r.bodyStart = end
	for i := range end {
		r.lines[i].hidden = true
	}
}

// headerEnd returns the closing line, or else where the keys stop. After a
// blank line only more keys may follow, so that a divider further down is not
// taken for the end of an unclosed header.
func (r *reading) headerEnd(first int) (end int, closed bool) {
	gap, keysEnd := false, -1
	for end = first; end < len(r.lines); end++ {
		text := r.lines[end].text
		if text == "---" || text == "..." {
			return end, true
		}
		key, _, isKey := cutKey(text)
		continues := isKey && startsLower(key) || indentOf(text) > 0
		if keysEnd < 0 && !continues {
			keysEnd = end
		}
		if date, _ := cutOwnDate(text); date != 0 || gap && text != "" && !continues {
			break
		}
		gap = gap || text == ""
	}
	if keysEnd < 0 {
		return end, false
	}
	return keysEnd, false
}

func cutKey(text string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(trimStart(text), ":")
	foreign := func(r rune) bool { return notWordRune(r) && r != '_' && r != '-' }
	return key, trimStart(value), ok && key != "" && !strings.ContainsFunc(key, foreign)
}

func (r *reading) headerFields(first, end int) []headerField {
	var fields []headerField
	for i := first; i < end; {
		text := r.lines[i].text
		key, value, ok := cutKey(text)
		f := headerField{key: key, nested: indentOf(text) > 0, line: i}
		parts := []string{value}
		for i++; ok && i < end; i++ {
			next := r.lines[i].text
			_, _, isKey := cutKey(next)
			if isKey && (value == "" || indentOf(next) <= indentOf(text)) || strings.HasPrefix(next, "#") {
				break
			}
			parts = append(parts, next)
		}
		if ok {
			f.value = oneLine(strings.Join(parts, " "))
			fields = append(fields, f)
		}
	}
	return fields
}

// isHeader wants a known key, and none that makes the lines an entry.
func isHeader(fields []headerField) bool {
	known, isEntry := false, false
	for _, f := range fields {
		key := strings.ToLower(f.key)
		if key == "name" || key == "description" {
			return true
		}
		known = known || among(headerKeys, f.key)
		isEntry = isEntry || !f.nested && f.key != "title" && (kindOf(key) == ruleField || kindOf(key) == decisionField)
	}
	return known && !isEntry
}

// parseYAML returns nothing for a header that is not valid, and reports it.
func (r *reading) parseYAML(first, last int, fields []headerField) Topic {
	if r.offset(last)-r.offset(first) > maxYAML {
		return Topic{}
	}
	var b strings.Builder
	for _, l := range r.lines[first:last] {
		if indentOf(l.text) > 0 && trim(l.text) == "---" {
			return Topic{} // the library would end the header here
		}
		b.WriteString(l.text + "\n")
	}
	var topic Topic
	format := frontmatter.NewFormat("---", "---", yaml.Unmarshal)
	_, err := frontmatter.Parse(strings.NewReader(b.String()+"---\n"), &topic, format)
	if err == nil {
		return topic
	}
	for _, f := range fields {
		if strings.Contains(f.value, ": ") && !isQuoted(f.value) {
			r.report(f.line, f.key+` contains ": " and is not valid YAML`, "put the value in double quotes")
			return Topic{}
		}
	}
	r.report(first, "the frontmatter is not valid YAML", "put values that start with a symbol in double quotes")
	return Topic{}
}

func isQuoted(value string) bool { return strings.IndexAny(value, `"'|>`) == 0 }

// headerValue returns the first of the keys that is set, at the top or else
// nested. YAML's reading counts only for quoted values: it would cut a plain
// one at " #".
func headerValue(fields []headerField, parsed string, keys ...string) string {
	for _, key := range keys {
		var top, nested string
		for _, f := range fields {
			if strings.EqualFold(f.key, key) && !f.nested {
				top = f.value
			} else if strings.EqualFold(f.key, key) {
				nested = f.value
			} else if _, after, ok := strings.Cut(f.value, key+":"); ok && f.key == "metadata" {
				nested, _, _ = strings.Cut(strings.Trim(after, " }"), ",")
			}
		}
		switch value := cmp.Or(top, nested); {
		case value == "":
		case !isQuoted(value):
			return value
		case parsed != "":
			return oneLine(parsed)
		case value[0] == '|' || value[0] == '>':
			return trimStart(strings.TrimLeft(value[1:], "+-"))
		case len(value) > 1 && value[len(value)-1] == value[0]:
			return oneLine(value[1 : len(value)-1])
		default:
			return value
		}
	}
	return ""
}
