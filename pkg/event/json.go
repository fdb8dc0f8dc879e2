package event

import "github.com/tidwall/gjson"

// JSON is a value whose shape only its tool knows. It is decoded on demand.
type JSON string

// Field returns the value at a gjson path, such as "items.0.sku", as text.
func (j JSON) Field(path string) (text string, found bool) {
	value := gjson.Get(string(j), path)
	return value.String(), value.Exists()
}

// Values returns the strings and numbers in it, at any depth that a tool uses.
func (j JSON) Values() []string {
	const deepest = 32
	return appendValues(nil, gjson.Parse(string(j)), deepest)
}

func appendValues(values []string, v gjson.Result, depth int) []string {
	switch {
	case v.Type == gjson.String, v.Type == gjson.Number:
		return append(values, v.String())
	case v.Type == gjson.JSON && depth > 0:
		v.ForEach(func(_, inner gjson.Result) bool {
			values = appendValues(values, inner, depth-1)
			return true
		})
	}
	return values
}
