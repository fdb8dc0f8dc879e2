package problem

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"testing"
)

func TestAProblemGivesItsPlaceOnce(t *testing.T) {
	_, missing := os.Open("/no/such/file")
	for want, err := range map[string]error{
		"a.md:3: is empty":                        At("a.md", 3, "", "is empty"),
		"b.md:3: is empty":                        In("outer.md", "", At("b.md", 3, "", "is empty")),
		"c.md: is empty":                          In("c.md", "", New("", "is %s", "empty")),
		"d.md: " + errors.Unwrap(missing).Error(): In("d.md", "", missing),
	} {
		if err.Error() != want {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestWrappingKeepsTheHintAndTheCause(t *testing.T) {
	err := fmt.Errorf("saving: %w", In("a.md", "make room", fs.ErrPermission).AsMinor())
	if Hint(err) != "make room" || !Minor(err) || !errors.Is(err, fs.ErrPermission) {
		t.Errorf("%v has the hint %q", err, Hint(err))
	}
}
