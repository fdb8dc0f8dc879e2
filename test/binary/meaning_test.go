//go:build unix

package binary

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/internal/model"
	"heed/internal/model/modeltest"
)

func (p *project) modelPath() string { return modeltest.PathIn(filepath.Join(p.Home, ".local/share")) }

// withToyModel returns a project with two notes, whose user has a model of a few like words.
func withToyModel(t *testing.T) *project {
	p := newProject(t)
	p.Heed("init")
	p.Write("memory/knowledge-base.md", "- allergic to shellfish\n- the sedan needs petrol\n")
	toy := modeltest.Published("seafood shellfish", "car sedan", "allergic", "petrol", "needs", "dinner", "keep",
		"short brief", "answers replies", "chose picked selected", "postgres sqlite mysql")
	must(t, model.Prepare(p.modelPath(), toy, nil))
	return p
}

// failing runs a command that must fail, and returns all that it printed.
func (p *project) failing(args ...string) string {
	p.T.Helper()
	out, err := p.Command(binary, args...).CombinedOutput()
	if err == nil {
		p.T.Errorf("heed %q succeeded: %s", args, out)
	}
	return string(out)
}

func TestTheModelIsUsedByPromptsAndSearch(t *testing.T) {
	p := withToyModel(t)
	has(t, "the reply", p.prompt("s1", "seafood dinner").context(), "allergic to shellfish")
	has(t, "the output", p.Heed("search", "seafood"), "allergic to shellfish")
	has(t, "status", p.Heed("status"), "Search goes by words and meaning")
	has(t, "doctor", p.Heed("doctor"), "search goes by words and meaning")

	must(t, os.Remove(p.modelPath()))
	lacks(t, "the reply", p.prompt("s2", "seafood dinner").context(), "shellfish")
	has(t, "the output", p.Heed("search", "seafood"), "No match")
	has(t, "status", p.Heed("status"), "Search goes by words alone")
	has(t, "doctor", p.Heed("doctor"), "search goes by words alone")
}

func TestABriefingChoosesKnowledgeByMeaning(t *testing.T) {
	p := withToyModel(t).with("HEED_TASK=seafood dinner")
	var notes strings.Builder
	for i := range 400 {
		fmt.Fprintf(&notes, "- unrelated%d is the subject of note number %d\n", i%300, i)
	}
	p.Write("memory/others.md", notes.String())
	must(t, os.Rename(p.modelPath(), p.modelPath()+".aside"))
	lacks(t, "the briefing", p.start("s1").context(), "allergic to shellfish")

	must(t, os.Rename(p.modelPath()+".aside", p.modelPath()))
	has(t, "the briefing", p.start("s2").context(), "allergic to shellfish")
}

func TestARuleInOtherWordsIsSuggestedAndNeverMerged(t *testing.T) {
	p := withToyModel(t)
	p.Heed("correct", "Keep answers short")
	has(t, "the output", p.Heed("correct", "Brief replies"), "close in meaning to", "Keep answers short")
	has(t, "the output", p.Heed("review", "--apply"), "“Brief replies” is close in meaning to")
	has(t, "the reply", p.prompt("s1", "correction: short replies").SystemMessage, "close in meaning to")
	has(t, "the file", p.Read("memory/corrections.md"), "Keep answers short", "Brief replies", "short replies")
}

func TestReviewSeesOneChoiceInThreeWordings(t *testing.T) {
	p := withToyModel(t)
	for _, text := range []string{"Chose postgres", "Picked sqlite", "Selected mysql"} {
		p.Heed("decide", text)
	}
	has(t, "the output", p.Heed("review"), "3 decisions close in meaning to")
}

func TestADamagedModelLeavesWordsWorking(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"cut off":     func(data []byte) []byte { return data[:len(data)/2] },
		"overwritten": func(data []byte) []byte { clear(data[100:]); return data },
	} {
		t.Run(name, func(t *testing.T) {
			p := withToyModel(t)
			p.Heed("search", "seafood")
			data, err := os.ReadFile(p.modelPath())
			must(t, err)
			must(t, os.WriteFile(p.modelPath(), damage(data), 0o600))

			has(t, "the briefing", p.start("s1").context(), "allergic to shellfish")
			has(t, "the reply", p.prompt("s2", "allergic shellfish").context(), "allergic to shellfish")
			has(t, "the output", p.Heed("search", "shellfish"), "allergic to shellfish", "the model is damaged")
			has(t, "the output", p.failing("doctor"), "the model is damaged", "heed model")
		})
	}
}

// withHub returns the project with a hub on the loopback address.
func (p *project) withHub(serve http.HandlerFunc) *project {
	server := httptest.NewServer(serve)
	p.T.Cleanup(server.Close)
	return p.with("HF_ENDPOINT=" + server.URL)
}

func TestABadDownloadInstallsNothing(t *testing.T) {
	size := int(model.Pinned().Vocabulary.Size)
	for want, sent := range map[string]int{"cut off after 1000 of": 1000, "checksum is not": size} {
		t.Run(want, func(t *testing.T) {
			p := newProject(t).withHub(func(w http.ResponseWriter, r *http.Request) {
				has(t, "the address", r.URL.Path, model.Name+"/resolve/"+model.Pinned().Revision+"/")
				w.Header().Set("Content-Length", fmt.Sprint(size))
				_, _ = w.Write(make([]byte, sent))
			})
			has(t, "the output", p.failing("model"), want, "heed model FOLDER")
			if left, _ := os.ReadDir(filepath.Dir(p.modelPath())); len(left) > 0 {
				t.Errorf("%s was left behind", left[0].Name())
			}
		})
	}
}

func TestOnlyHeedModelDownloads(t *testing.T) {
	p := newProject(t).withHub(func(http.ResponseWriter, *http.Request) { t.Error("the hub was asked") })
	lacks(t, "the output", p.Heed("init"), "Download")
	p.start("s1")
	p.prompt("s1", "seafood dinner")
	p.Heed("search", "seafood")
	has(t, "the output", p.failing("model", p.Home), "vocab.txt: there is no such file")
}

func TestInitOnATerminalOffersTheModel(t *testing.T) {
	for key, want := range map[string]string{"y": "cannot download vocab.txt", "n": "`heed model` gets it later"} {
		t.Run(key, func(t *testing.T) {
			p := newProject(t).withHub(http.NotFound)
			term := p.OpenTerminal("sh", "-c", `heed init; echo "status $?"; sleep 600`)
			term.Await("[y]es [n]o")
			term.Press(key)
			has(t, "the screen", term.Await("status 0"), want)
		})
	}
}

func TestTheRealModelFindsNotesInOtherWords(t *testing.T) {
	data := modeltest.RealData(t)
	p := newProject(t).with("XDG_DATA_HOME=" + data)
	p.Write("memory/knowledge-base.md", `- Dana is allergic to shellfish
- The Postgres connection pool is capped at 20; requests queue under load
- Rent is due on the first of the month
- ERR_POOL_17 means that the replica is behind
`)
	has(t, "the reply", p.prompt("s1", "book a seafood place").context(), "shellfish")
	lacks(t, "the reply", p.prompt("s2", "translate this paragraph into French").context(), "memory/")
	for query, want := range map[string]string{
		"the api hangs when lots of people use it":           "connection pool",
		"when do I pay the landlord":                         "Rent is due",
		"database clients are waiting and I see ERR_POOL_17": "the replica is behind",
	} {
		has(t, "the output", p.Heed("search", "--limit", "1", query), want)
	}
}
