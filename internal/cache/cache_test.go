package cache

import (
	"os"
	"strings"
	"testing"
)

func TestDamageIsAMiss(t *testing.T) {
	d := Dir(t.TempDir())
	d.Save("count", "a", 1234)
	var n int
	if !d.Load("count", "a", &n) || n != 1234 || d.Load("count", "b", &n) {
		t.Fatalf("loaded %d", n)
	}
	text, _ := os.ReadFile(d.Path("count", "a"))
	altered, cut := strings.Replace(string(text), " 1234", " 1235", 1), string(text[:len(text)-1])
	for _, damaged := range []string{altered, cut, ""} {
		if err := os.WriteFile(d.Path("count", "a"), []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		if d.Load("count", "a", &n) {
			t.Errorf("%q was loaded", damaged)
		}
	}
}

func TestWithNoFolderNothingIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	Dir("").Save("count", "a", 1)
	if files, _ := os.ReadDir("."); len(files) > 0 || Dir("").Load("count", "a", new(int)) {
		t.Errorf("wrote %v", files)
	}
}

func TestAShorterValueTakesThePlaceOfALongerOne(t *testing.T) {
	d := Dir(t.TempDir())
	d.SaveText("names", "a", "1", "one/two/three")
	d.SaveText("names", "a", "2", "one")
	if text, found := d.LoadText("names", "a", "2"); !found || text != "one" {
		t.Errorf("loaded %q", text)
	}
	if _, found := d.LoadText("names", "a", "1"); found {
		t.Error("the earlier version was found")
	}
}
