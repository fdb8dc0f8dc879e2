package codec

import "testing"

func TestATypeWithNoGeneratedCodeIsOneLineToo(t *testing.T) {
	type note struct{ Text string }
	text, err := Encode(note{"two\nlines"})
	var read note
	if err != nil || text != `{"Text":"two\nlines"}` || Decode(text, &read) != nil || read.Text != "two\nlines" {
		t.Errorf("wrote %s (%v), and read %q", text, err, read.Text)
	}
	if Decode(text[:len(text)-1], &read) == nil {
		t.Error("a torn record was accepted")
	}
}
