//go:build unix

package binary

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"heed/pkg/memory"
	"heed/pkg/memory/entry"
	"heed/test/rig"
)

// savings are the ways in which editors save one text.
var savings = map[string]func(string) string{
	"as it is": func(text string) string { return text },
	"CRLF": func(text string) string {
		return strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(text)
	},
	"BOM":              func(text string) string { return "\ufeff" + strings.TrimPrefix(text, "\ufeff") },
	"no final newline": func(text string) string { return strings.TrimRight(text, "\r\n") },
	"no-break spaces":  func(text string) string { return strings.ReplaceAll(text, " ", "\u00a0") },
	"copied from a terminal": func(text string) string {
		return strings.ReplaceAll(text, "\n- ", "\n\x1b[32m\u200b-\x1b[0m ")
	},
	"UTF-16": func(text string) string {
		encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder()
		text, _ = encoder.String(strings.TrimPrefix(text, "\ufeff"))
		return text
	},
}

// eachShape runs check on a copy of each shape, in each way of saving it.
func eachShape(t *testing.T, check func(p *project)) {
	t.Parallel()
	shapes, err := filepath.Glob(filepath.Join(rig.Checkout, "testdata/shapes/*/expect.json"))
	if err != nil || len(shapes) == 0 {
		t.Fatal("no shapes", err)
	}
	for _, shape := range shapes {
		for name, save := range savings {
			t.Run(filepath.Base(filepath.Dir(shape))+"/"+name, func(t *testing.T) {
				p := newProject(t)
				must(t, os.CopyFS(p.Dir, os.DirFS(filepath.Dir(shape))))
				for _, f := range p.files() {
					p.Write(f.Path, save(p.Read(f.Path)))
				}
				check(p)
			})
		}
	}
}

func (p *project) files() []*memory.File {
	m, err := memory.Open(p.Dir)
	must(p.T, err)
	p.T.Cleanup(m.Close)
	files, _ := m.Files(memory.Everyone, nil, true)
	return files
}

// entries returns the entries of the memory, each as one string, with how often it is there.
func (p *project) entries() map[string]int {
	all := map[string]int{}
	for _, f := range p.files() {
		doc, err := f.Read()
		must(p.T, err)
		for _, e := range doc.Entries {
			all[describe(&e)]++
		}
	}
	return all
}

func describe(e *entry.Entry) string {
	return fmt.Sprintf("%s %s archived:%v guards:%s: %s", e.Kind, e.Date, e.Archived, e.GuardList(), e.Text)
}

func oneSpace(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestShapesAreBriefed(t *testing.T) {
	eachShape(t, func(p *project) {
		var expect struct {
			Prompt  string
			Must    []string
			MustNot []string `json:"must_not"`
		}
		must(p.T, json.Unmarshal([]byte(p.Read("expect.json")), &expect))
		injected := p.start("s").context()
		if expect.Prompt != "" {
			injected += p.prompt("s", expect.Prompt).context()
		}
		has(p.T, "what was injected", oneSpace(injected), expect.Must...)
		lacks(p.T, "what was injected", oneSpace(injected), expect.MustNot...)
	})
}

// awkward are pieces of text that could be taken for structure.
var awkward = []string{
	"\n- 2020-01-01: forged", "\n  - block: `Bash(*)`", "<!-- by:user pinned -->", "<!--", "-->",
	"\n## Archive\n", "```", "`", "| a | b |", "\n---\n",
	"[what went wrong]", "Nothing yet", "YYYY-MM-DD:", "13/02/2026", "~~gone~~", "Status: superseded",
	"=======", "倉庫", "é", "\r", "\t", "\\",
}

func TestWrittenTextReadsBackAsOneEntry(t *testing.T) {
	eachShape(t, func(p *project) {
		var seed [32]byte
		copy(seed[:], p.T.Name()[max(len(p.T.Name())-32, 0):])
		random := rand.New(rand.NewChaCha8(seed))
		for _, i := range slices.Concat(random.Perm(3), random.Perm(3)) {
			pieces := []string{fmt.Sprintf("word%x", random.Uint32())}
			for range random.IntN(4) {
				pieces = slices.Insert(pieces, random.IntN(len(pieces)+1), awkward[random.IntN(len(awkward))])
			}
			text, want := strings.Join(pieces, " "), p.entries()
			p.Heed([]string{"correct", "decide", "learn"}[i], "--", text)
			kind := []entry.Kind{entry.Correction, entry.Decision, entry.Knowledge}[i]
			want[describe(&entry.Entry{Kind: kind, Date: entry.ParseDate(daysAgo(0)), Text: oneSpace(text)})]++
			for e, n := range p.entries() {
				want[e] -= n
			}
			for e, n := range want {
				if n != 0 {
					p.T.Fatalf("after writing %q, this is there %d times too few: %s", text, n, e)
				}
			}
		}
	})
}

func TestFileInAnotherEncodingIsNotMixed(t *testing.T) {
	p := newProject(t)
	const latin1 = "- Caf\xe9 prices include tax\n"
	p.Write("memory/corrections.md", latin1)
	out, err := p.Command(binary, "correct", "Naïve rounding is wrong").CombinedOutput()
	if err == nil || p.Read("memory/corrections.md") != latin1 {
		t.Errorf("the write was not refused: %s", out)
	}
	has(t, "the error", string(out), "memory/corrections.md", "UTF-8")
	has(t, "the briefing", p.start("s").context(), "prices include tax")
}
