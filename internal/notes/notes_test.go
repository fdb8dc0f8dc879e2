package notes

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"heed/internal/git/gittest"
	"heed/pkg/memory"
	"heed/test/rig"
)

func boxOf(t *testing.T, r gittest.Repo) Box {
	m := memory.At(r.Dir, r.Checkout())
	t.Cleanup(m.Close)
	return Box{Dir: filepath.Join(r.Dir, ".git", "notes-state"), Memory: m}
}

func twoClones(t *testing.T) (a, b gittest.Repo) {
	clones := gittest.Isolate(t).Clones(2, map[string]string{"memory/support/corrections.md": ""})
	return clones[0], clones[1]
}

func send(t *testing.T, b Box, text string) {
	rig.Must(t, b.Add("support", Note{From: "pricing", Sent: time.Now(), Text: text}))
}

// receives delivers what waits, which must be want.
func receives(t *testing.T, b Box, want string) {
	t.Helper()
	waiting, done := b.Take("support", rig.Patience)
	done(waiting)
	got := ""
	for _, n := range waiting {
		got += n.From + ": " + n.Text + ";"
	}
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func push(t *testing.T, r gittest.Repo) {
	rig.Must(t, boxOf(t, r).Publish(rig.Patience))
	r.Commit()
	r.Git("push", "-q")
}

func TestNotesComeOnceAndInOrder(t *testing.T) {
	a, _ := twoClones(t)
	send(t, boxOf(t, a), "one")
	send(t, boxOf(t, a), "two")
	receives(t, boxOf(t, a), "pricing: one;pricing: two;")
	receives(t, boxOf(t, a), "")
	if status := a.Git("status", "--porcelain"); status != "" {
		t.Errorf("the work tree has %s", status)
	}
}

func TestANoteDeliveredInAnotherCloneIsNotDeliveredHere(t *testing.T) {
	a, b := twoClones(t)
	send(t, boxOf(t, a), "one")
	push(t, a)
	b.Git("pull", "-q")
	receives(t, boxOf(t, b), "pricing: one;")
	receives(t, boxOf(t, b), "")
	push(t, b)
	a.Git("fetch", "-q")
	receives(t, boxOf(t, a), "")
}

func TestAFetchedNoteIsDeliveredOnceThoughItsFileComesLater(t *testing.T) {
	a, b := twoClones(t)
	send(t, boxOf(t, a), "one")
	push(t, a)
	b.Git("fetch", "-q")
	rig.Must(t, boxOf(t, b).TakeIn("origin/main"))
	receives(t, boxOf(t, b), "pricing: one;")
	rig.Must(t, boxOf(t, b).TakeIn("origin/main"))
	b.Git("pull", "-q")
	receives(t, boxOf(t, b), "")
}

func TestAPublishedNoteOutlivesItsCommit(t *testing.T) {
	a, _ := twoClones(t)
	send(t, boxOf(t, a), "one")
	rig.Must(t, boxOf(t, a).Publish(rig.Patience))
	a.Commit()
	a.Git("reset", "-q", "--hard", "HEAD~")
	receives(t, boxOf(t, a), "pricing: one;")
}

func TestTheMemoryTakesANoteWhereTheStateCannot(t *testing.T) {
	a, _ := twoClones(t)
	box := boxOf(t, a)
	rig.Must(t, os.WriteFile(box.Dir, nil, 0o600))
	send(t, box, "one")
	receives(t, box, "pricing: one;")
	receives(t, box, "")
}

func TestAFileOfAnyShapeIsOneLineOfText(t *testing.T) {
	a, _ := twoClones(t)
	a.Write("memory/.notes/support/typed.md", "Call back\r\n\r\n# today\r\n")
	receives(t, boxOf(t, a), "the repository: Call back # today;")
}
