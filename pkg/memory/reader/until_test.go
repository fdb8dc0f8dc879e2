package reader_test

import (
	"testing"

	"heed/pkg/memory/entry"
	"heed/pkg/memory/reader"
)

func TestALastDayThatCannotBeReadIsReported(t *testing.T) {
	const text = "- Freeze <!-- until:2027-01-31 -->\n- Thaw <!-- until:31.1.2027 -->\n"
	problems := reader.Read(reader.File{Role: entry.Correction, Text: text}).Problems
	if len(problems) != 1 || problems[0].Line != 2 {
		t.Errorf("got %v", problems)
	}
}
