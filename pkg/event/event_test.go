package event

import (
	"slices"
	"testing"
)

func TestApply(t *testing.T) {
	for _, c := range []struct {
		change       FileChange
		before, want string
	}{
		{FileChange{Whole: true, Text: "new"}, "old", "new"},
		{FileChange{Deleted: true}, "old", ""},
		{FileChange{Edits: []Edit{{Old: "a", New: "b"}}}, "a a", "b a"},
		{FileChange{Edits: []Edit{{Old: "a", New: "b", All: true}, {Old: "b b", New: "c"}}}, "a a", "c"},
		{FileChange{Edits: []Edit{{Old: "a\nb", New: "a\nc"}}}, "a\r\nb\r\n", "a\r\nc\r\n"},
	} {
		if got := c.change.Apply(c.before); got != c.want {
			t.Errorf("%+v makes %q of %q, want %q", c.change, got, c.before, c.want)
		}
	}
}

func TestReverseTakesEditsBackInOrder(t *testing.T) {
	change := FileChange{Edits: []Edit{{Old: "one", New: "two"}, {Old: "two", New: "three"}}}
	if got := change.Reverse(change.Apply("one!")); got != "one!" {
		t.Errorf("got %q", got)
	}
}

func TestJSON(t *testing.T) {
	input := JSON(`{"items": [{"sku": "B2", "price": 1.5}], "draft": true}`)
	if sku, found := input.Field("items.0.sku"); sku != "B2" || !found {
		t.Errorf("the sku is %q", sku)
	}
	if _, found := input.Field("cost"); found {
		t.Error("found a field that is not there")
	}
	if values := input.Values(); !slices.Equal(values, []string{"B2", "1.5"}) {
		t.Errorf("the values are %q", values)
	}
}
