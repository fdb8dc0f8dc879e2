package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"heed/test/rig"
)

func TestReadRefusesFoldersAndWhatIsTooLarge(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "new", "file")
	rig.Must(t, Append(path, strings.Repeat("x", 2048)))
	if _, err := Read(dir, 1024); !errors.Is(err, ErrIrregular) {
		t.Errorf("a folder gives %v", err)
	}
	if _, err := Read(path, 1024); err == nil || !strings.Contains(err.Error(), "limit of 1 KB") {
		t.Errorf("a large file gives %v", err)
	}
	if text, err := Read(path, 2048); err != nil || len(text) != 2048 {
		t.Errorf("a file at the limit gives %d bytes and %v", len(text), err)
	}
}

func TestReplaceLeavesOneFileWithANewStamp(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "file")
	rig.Must(t, Replace(path, "old", false))
	before := StampAt(path)
	rig.Must(t, Replace(path, "new", false))
	text, _ := Read(path, 10)
	items, _ := os.ReadDir(dir)
	if text != "new" || len(items) != 1 || StampAt(path) == before {
		t.Errorf("the file holds %q, among %d, with the stamp %v", text, len(items), StampAt(path))
	}
}

func TestALockIsHeldByOneAtATime(t *testing.T) {
	dir := t.TempDir()
	unlock, err := Lock(dir, 0)
	rig.Must(t, err)
	if _, err := Lock(dir, time.Millisecond); !errors.Is(err, ErrLocked) {
		t.Errorf("a second holder gets %v", err)
	}
	unlock()
	// The waiter that gave up must not keep the lock that it is handed now.
	unlock, err = Lock(dir, rig.Patience)
	rig.Must(t, err)
	unlock()
}

func TestAFreshStampIsNotSettled(t *testing.T) {
	written := time.Unix(1000, 5)
	fine, coarse := Stamp{Changed: written.UnixNano()}, Stamp{Changed: time.Unix(1000, 0).UnixNano()}
	later := written.Add(time.Second)
	if fine.Settled(written) || !fine.Settled(later) || coarse.Settled(later) {
		t.Error("a stamp settles after one tick of its file system, and no sooner")
	}
}

func TestWithinStaysBelowTheFolder(t *testing.T) {
	for path, want := range map[string]bool{"/a/b/c": true, "/a/b": true, "/a/bc": false, "/a": false} {
		if _, got := Within("/a/b", path); got != want {
			t.Errorf("Within(/a/b, %s) is %v", path, got)
		}
	}
}

func TestKeyTellsPartsApart(t *testing.T) {
	if Key("ab", "c") == Key("a", "bc") {
		t.Error("the boundary between parts does not count")
	}
}
