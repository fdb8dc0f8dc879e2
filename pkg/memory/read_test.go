package memory

import (
	"strings"
	"testing"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

func knowledgeFile() *File { return &File{Path: "memory/facts.md", Role: entry.Knowledge} }

func TestParsedTextIsMaskedEverywhere(t *testing.T) {
	secret := "Tr0ub4" + "dor&3"
	line := "pass\u200bword: " + secret
	doc := knowledgeFile().Parse("## How to add an entry\n- " + line + "\n\n## " + line + "\n- " + line + "\n")
	if len(doc.Entries) != 1 || len(doc.Searchable()) != 2 {
		t.Fatalf("got %+v", doc.Searchable())
	}
	for _, e := range doc.Searchable() {
		if shown := e.Text + strings.Join(e.Headings, ""); strings.Contains(shown, secret) {
			t.Errorf("line %d shows %q", e.Line, shown)
		}
	}
}

func TestOneTextUnderTwoHeadingsKeepsTwoIDs(t *testing.T) {
	f := knowledgeFile()
	doc := f.Parse("## Staging\n- Port 80 (verified 2026-06-15)\n## Live\n- Port 80 (verified 2026-06-15)\n")
	after := f.Parse(reader.Reverify(f.Source(doc.Text), &doc.Entries[0], entry.NewDate(2027, 1, 4)))
	if doc.Entries[0].ID == doc.Entries[1].ID || after.Text == doc.Text {
		t.Fatalf("got %+v, and then %q", doc.Entries, after.Text)
	}
	for i, e := range after.Entries {
		if e.ID != doc.Entries[i].ID {
			t.Errorf("the id of line %d changed", e.Line)
		}
	}
}
