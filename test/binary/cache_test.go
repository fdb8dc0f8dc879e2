//go:build unix

package binary

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

var vocabulary = strings.Fields(`refund ledger invoice deploy staging queue cache retry timeout
	supplier teapot price margin label printer warehouse carrier customs export import migration index schema backup
	倉庫 在庫 Übergabe naïve 🙂 src/app.go httpClient 8443`)

func sentence(random *rand.Rand) string {
	words := make([]string, 3+random.IntN(25))
	for i := range words {
		words[i] = vocabulary[random.IntN(len(vocabulary))]
	}
	return strings.Join(words, " ") + "."
}

var roles = []string{
	"corrections.md", "decision-log.md", "knowledge-base.md", "MEMORY.md", "SELF_CHECK.md", "topic.md",
	daysAgo(0) + ".md", daysAgo(9) + ".md",
}

func (p *project) addLines(random *rand.Rand, name string, n int) {
	text := p.Read("memory/" + name)
	for range n {
		reason := []string{"", " — " + sentence(random)}[random.IntN(2)]
		text += "- " + daysAgo(random.IntN(100)) + ": " + sentence(random) + reason + "\n"
	}
	p.Write("memory/"+name, text)
}

// outputs returns what a new session and a search are told.
func (p *project) outputs(session, query string) string {
	return fmt.Sprint(p.start(session), p.prompt(session, query), p.Heed("search", "--json", query))
}

func (p *project) cacheFiles() []string {
	files, err := filepath.Glob(filepath.Join(p.Home, ".cache/heed/*/*"))
	if err != nil || len(files) == 0 {
		p.T.Fatal("there is no cache", err)
	}
	return files
}

func TestOutputIsTheSameWhateverTheCacheHolds(t *testing.T) {
	p, random := newProject(t), rand.New(rand.NewPCG(4, 6))
	for _, name := range roles {
		p.addLines(random, name, 60)
	}
	damages := []func([]byte) []byte{
		func(data []byte) []byte { return data },
		func(data []byte) []byte { return data[:random.IntN(len(data)+1)] },
		func(data []byte) []byte { return make([]byte, len(data)) },
		func(data []byte) []byte {
			for range min(len(data), 1+len(data)/500) {
				data[random.IntN(len(data))] ^= 1 << random.IntN(8)
			}
			return data
		},
		func(data []byte) []byte { return data },
	}
	for round := range 40 {
		name := roles[random.IntN(len(roles))]
		if text := p.Read("memory/" + name); round%3 == 2 {
			p.Write("memory/"+name, strings.Replace(text, "refund", "rebate", 1)) // the same size, in the same second
		} else {
			p.addLines(random, name, 1+random.IntN(3))
		}
		query := sentence(random)
		want := p.with("XDG_CACHE_HOME="+t.TempDir()).outputs(fmt.Sprint("cold", round), query)
		for i := range 2 {
			if got := p.outputs(fmt.Sprint("warm", round, "-", i), query); got != want {
				t.Fatalf("round %d.%d:\n%s\nwith no cache:\n%s", round, i, got, want)
			}
			for _, path := range p.cacheFiles() {
				data, err := os.ReadFile(path)
				must(t, err)
				must(t, os.WriteFile(path, damages[round%len(damages)](data), 0o600))
			}
		}
	}
}

func TestManyProcessesShareOneCache(t *testing.T) {
	p, random := newProject(t), rand.New(rand.NewPCG(1, 2))
	p.addLines(random, "knowledge-base.md", 500)
	var all sync.WaitGroup
	for i := range 16 {
		all.Go(func() {
			for j := range 8 {
				word := fmt.Sprintf("zebra%dx%d", i, j)
				p.feed(p.decision("s", "Choose "+word))
				has(t, "the recall", p.prompt(word, word).context(), "Choose "+word)
			}
		})
	}
	all.Wait()
}

func TestInjectionsFitTheBudgetByTheFullEncoder(t *testing.T) {
	p, random := newProject(t), rand.New(rand.NewPCG(2, 3))
	tiktoken.SetBpeLoader(loader.NewOfflineLoader())
	encoder, err := tiktoken.GetEncoding("cl100k_base")
	must(t, err)
	for round := range 60 {
		p.addLines(random, roles[random.IntN(len(roles))], random.IntN(round+2))
		budget := []int{random.IntN(300), random.IntN(2000), 100_000}[round%3]
		p.Write("memory/heed.toml", fmt.Sprintf("[budget]\nstart = %d\nprompt = %[1]d\nsubagent = %[1]d\n", budget))
		session := fmt.Sprint(round)
		start := p.start(session)
		for _, text := range []string{
			start.context(), p.prompt(session, sentence(random)).context(),
			p.hook("SubagentStart", session, object{"agent_id": "a", "agent_type": "worker"}).context(),
		} {
			tokens, units := len(encoder.EncodeOrdinary(text)), len(utf16.Encode([]rune(text)))
			if tokens > budget || units > 10_000 {
				t.Fatalf("%d tokens and %d units, for a budget of %d:\n%s", tokens, units, budget, text)
			}
		}
		count := fmt.Sprintf(" %d token", len(encoder.EncodeOrdinary(start.context())))
		has(t, "the receipt", strings.ReplaceAll(start.SystemMessage, ",", ""), count)
	}
}
