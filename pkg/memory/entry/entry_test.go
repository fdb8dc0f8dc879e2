package entry_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"heed/pkg/memory/entry"
)

func ExampleEntry_Markdown() {
	e := entry.Entry{
		Date:    entry.NewDate(2027, time.January, 2),
		Text:    "Never push to main",
		Comment: entry.Comment("14:20").With(entry.By, entry.User),
		Guards:  []entry.Guard{{Action: entry.Block, Rule: "Bash(git push *)"}},
	}
	fmt.Print(e.Markdown())
	// Output:
	// - 2027-01-02: Never push to main <!-- 14:20 by:user -->
	//   - block: `Bash(git push *)`
}

func TestTextForgesNoLineOrComment(t *testing.T) {
	e := entry.Entry{Date: entry.NewDate(2027, 1, 2), Text: "Real\n- 2020-01-01: Forged <!-- pinned -->\r\n"}
	if got := e.Markdown(); strings.Count(got, "\n") != 1 || strings.Contains(got, "<!--") {
		t.Errorf("got %q", got)
	}
	for _, text := range []string{"a <!-- b", `a <\!-- b <\\!--`, "!--", `\!--`} {
		if got := entry.Unescape(entry.Escape(text)); got != text {
			t.Errorf("%q comes back as %q", text, got)
		}
	}
}

func TestCommentKeepsItsOrderAndUnknownKeys(t *testing.T) {
	c := entry.Comment("14:20 by:agent later:x").With(entry.By, entry.User).With(entry.Branch, "a b-->")
	if want := "14:20 by:user later:x branch:a_b--_"; string(c) != want {
		t.Errorf("got %q, want %q", c, want)
	}
	pinned := c.Marked(entry.Pinned).Marked(entry.Pinned)
	if pinned != c+" pinned" || pinned.Without(entry.Pinned) != c || c.Has(entry.Pinned) {
		t.Errorf("pinning gives %q", pinned)
	}
	if c.Minute() != 14*60+20 || c.Confirmations() != 1 || c.With(entry.Confirmed, "3").Confirmations() != 3 {
		t.Errorf("minute %d, confirmations %d", c.Minute(), c.Confirmations())
	}
}

func TestWhatAnIDDependsOn(t *testing.T) {
	for name, c := range map[string]struct {
		kind   entry.Kind
		change func(e *entry.Entry)
		same   bool
	}{
		"case and spacing":    {entry.Correction, func(e *entry.Entry) { e.Text = " SIFT\tthe\n flour" }, true},
		"place and comment":   {entry.Correction, func(e *entry.Entry) { e.Path, e.Comment = "b.md", "pinned" }, true},
		"a correction's date": {entry.Correction, func(e *entry.Entry) { e.Date++ }, true},
		"a confirmation":      {entry.Knowledge, func(e *entry.Entry) { e.FirstText, e.Text = e.Text, "New" }, true},
		"a decision's date":   {entry.Decision, func(e *entry.Entry) { e.Date++ }, false},
		"words":               {entry.Correction, func(e *entry.Entry) { e.Text = "Sift theflour" }, false},
		"scope":               {entry.Correction, func(e *entry.Entry) { e.Scope = "baker" }, false},
		"kind":                {entry.Correction, func(e *entry.Entry) { e.Kind = entry.Core }, false},
	} {
		e := entry.Entry{Kind: c.kind, Date: entry.NewDate(2027, 1, 2), Text: "Sift the flour"}
		before := e.Identify()
		c.change(&e)
		if same := e.Identify() == before; same != c.same {
			t.Errorf("%s: keeps the id is %v, want %v", name, same, c.same)
		}
	}
}

func TestIDsAndKindsAreStoredAsPeopleSeeThem(t *testing.T) {
	const stored = `{"ID":"0000000000ab","Kind":"decision"}`
	var value struct {
		ID   entry.ID
		Kind entry.Kind
	}
	if err := json.Unmarshal([]byte(stored), &value); err != nil {
		t.Fatal(err)
	}
	if got, _ := json.Marshal(value); string(got) != stored || value.ID != 0xab || value.Kind != entry.Decision {
		t.Errorf("got %s", got)
	}
	for _, bad := range []string{`{"ID":"ab"}`, `{"Kind":"hunch"}`} {
		if json.Unmarshal([]byte(bad), &value) == nil {
			t.Errorf("%s is accepted", bad)
		}
	}
}

func TestOnlyDaysOfTheCalendarAreDates(t *testing.T) {
	for text, want := range map[string]string{"2028-02-29": "2028-02-29", "2027-02-29": "", "2027-1-2": "", "": ""} {
		if got := entry.ParseDate(text).String(); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	lateEvening := time.Date(2027, 1, 2, 23, 30, 0, 0, time.FixedZone("west", -8*60*60))
	if got := entry.DateOf(lateEvening).String(); got != "2027-01-02" {
		t.Errorf("the local day is %s", got)
	}
}
