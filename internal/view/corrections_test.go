package view

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"heed/internal/index"
	"heed/internal/project"
	"heed/internal/project/projecttest"
	"heed/pkg/memory"
)

const guarded = "\n- Use pnpm\n  - block: `Bash(%s *)`\n"

// manyTopics returns a project whose tool calls go by a shortlist.
func manyTopics(t *testing.T) project.Options {
	files := map[string]string{
		"memory/corrections.md": fmt.Sprintf(guarded, "npm"), "memory/decision-log.md": "# Decision log\n",
		"memory/known.md": fmt.Sprintf(guarded, "yarn"),
	}
	for i := range memory.ManyFiles + 10 {
		files[fmt.Sprint("memory/topic", i, ".md")] = fmt.Sprint("- The port is ", i, "\n")
	}
	o := projecttest.New(t, files)
	awaitShortlist(t, o)
	return o
}

// awaitShortlist waits for the files' times to settle.
func awaitShortlist(t *testing.T, o project.Options) {
	t.Helper()
	for range 100 {
		if _, files := rules(t, o, (*View).CorrectionsIndex); files < 10 {
			return
		}
		time.Sleep(30 * time.Millisecond)
	}
	t.Fatal("every call reads the index of all files")
}

func rules(t *testing.T, o project.Options, open func(*View) *index.Index) (found []string, files int) {
	x := open(Of(projecttest.Open(t, o)))
	defer x.Close()
	for _, g := range x.Guards() {
		found = append(found, g.Rule)
	}
	slices.Sort(found)
	return found, len(x.Files)
}

func TestAmongManyFilesEveryHandEditCountsAtTheNextCall(t *testing.T) {
	o := manyTopics(t)
	at := func(name string) string { return filepath.Join(o.Cwd, "memory", name) }
	write := func(name, program string) func() {
		return func() { projecttest.Write(t, at(name), fmt.Sprintf(guarded, program)) }
	}
	for _, step := range []struct {
		what string
		edit func()
		want string
	}{
		{"a first guard in place", write("topic7.md", "pip"), "[Bash(npm *) Bash(pip *) Bash(yarn *)]"},
		{"a changed guard", write("known.md", "bun"), "[Bash(bun *) Bash(npm *) Bash(pip *)]"},
		{"a deleted file", func() { _ = os.Remove(at("topic7.md")) }, "[Bash(bun *) Bash(npm *)]"},
		{"a new file", write("new.md", "gem"), "[Bash(bun *) Bash(gem *) Bash(npm *)]"},
		{"a new folder", write("ops/deploy.md", "helm"), "[Bash(bun *) Bash(gem *) Bash(helm *) Bash(npm *)]"},
	} {
		step.edit()
		if got, _ := rules(t, o, (*View).CorrectionsIndex); fmt.Sprint(got) != step.want {
			t.Fatalf("just after %s, the guards are %v", step.what, got)
		}
		if got, _ := rules(t, o, (*View).CorrectionsAfterCall); fmt.Sprint(got) != step.want {
			t.Fatalf("at the end of the call that followed %s, the guards are %v", step.what, got)
		}
		awaitShortlist(t, o)
		if got, _ := rules(t, o, (*View).CorrectionsAfterCall); fmt.Sprint(got) != step.want {
			t.Fatalf("some time after %s, the guards are %v", step.what, got)
		}
	}
}

func TestALogThatGrowsLeavesTheShortlistAsItIs(t *testing.T) {
	o := manyTopics(t)
	projecttest.Write(t, filepath.Join(o.Cwd, "memory/decision-log.md"), "- 2027-01-04: Use Go\n")
	projecttest.Write(t, filepath.Join(o.Cwd, "memory/2027-01-04.md"), "- Tidied up\n")
	if _, files := rules(t, o, (*View).CorrectionsIndex); files != 2 {
		t.Errorf("the index has %d files", files)
	}
}

func TestAFileThatACallHasMadeCountsAfterIt(t *testing.T) {
	o := manyTopics(t)
	projecttest.Write(t, filepath.Join(o.Cwd, "memory/new.md"), fmt.Sprintf(guarded, "gem"))
	if got, _ := rules(t, o, (*View).CorrectionsAfterCall); !slices.Contains(got, "Bash(gem *)") {
		t.Errorf("the guards are %v", got)
	}
}
