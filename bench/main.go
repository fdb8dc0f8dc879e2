// Command bench times every event and command as whole processes, on generated
// memories, and prints the tables of docs/figures.md.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	adapters "heed/internal/client"
	"heed/internal/install"
	"heed/internal/model"
	"heed/internal/plain"
)

type bench struct {
	root, tools, registered string
	runs                    int
	seed                    uint64
	english                 []string
	// model is the folder of data that holds the model, if there is one.
	model string
}

// A shape is one column of the table.
type shape struct {
	name     string
	generate func(p *project)
}

func (b *bench) shapes() []shape {
	entries := func(n int) func(*project) { return func(p *project) { p.threeFiles("memory", n) } }
	fleet := func(agents, n int) func(*project) {
		return func(p *project) { p.fleet(agents, n); p.env = append(p.env, "HEED_AGENT=agent0") }
	}
	return []shape{
		{"200", entries(200)},
		{"10,000", entries(10_000)},
		{"100,000", entries(100_000)},
		{"Daily", func(p *project) { p.dailyLogs(1000) }},
		{"Topics", func(p *project) { p.topicFiles(2000) }},
		{"Team", func(p *project) { p.teamFiles(2000) }},
		{"Model", func(p *project) {
			p.threeFiles("memory", 10_000)
			p.env = append(p.env, "XDG_DATA_HOME="+b.model)
		}},
		{"Lessons", func(p *project) { p.lessons(175 << 10) }},
		{"Japanese", func(p *project) {
			p.writer = newWriter(p.Rand, japanese(p.Rand))
			p.threeFiles("memory", 10_000)
		}},
		{"1 agent", fleet(1, 1000)},
		{"30 agents", fleet(30, 1000)},
		{"30 large", fleet(30, 10_000)},
	}
}

func main() {
	settings := check(adapters.Default().Setup(install.Place{Program: "heed"}).Files[0].Register(nil))
	b := &bench{registered: install.Commands("Stop", install.Settings{Found: install.Find(settings)})[0]}
	flag.Uint64Var(&b.seed, "seed", 1, "the `seed` of the generated text")
	flag.IntVar(&b.runs, "runs", 100, "the most paired `runs` for one figure")
	rows := flag.String("rows", "", "only the rows that match this `regexp`")
	columns := flag.String("columns", "", "only the columns that match this `regexp`")
	keep := flag.String("keep", "", "generate the memories in this new `folder`, and leave them there")
	data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(os.Getenv("HOME"), ".local/share"))
	flag.StringVar(&b.model, "model", data, "the `folder` of data that `heed model` has put the model in")
	flag.Parse()
	b.root = *keep
	if b.root == "" {
		b.root = check(os.MkdirTemp("", "heed-bench-"))
		defer func() { must(os.RemoveAll(b.root)) }()
	}
	b.tools, b.english = filepath.Join(b.root, "bin"), english()
	programs := map[string]string{"heed": "heed/cmd/hook", "empty": "heed/bench/empty", "peak": "heed/bench/peak"}
	for name, source := range programs {
		binary := filepath.Join(b.tools, name)
		build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, source)
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		must(build.Run())
	}
	wanted := regexp.MustCompile(*columns)
	if _, err := os.Stat(filepath.Join(b.model, "heed", model.FileName)); err != nil && wanted.MatchString("Model") {
		fmt.Fprintln(os.Stderr, "The column Model is left out: run `heed model`, or give -model.")
		b.model = ""
	}
	unwanted := func(s shape) bool { return !wanted.MatchString(s.name) || s.name == "Model" && b.model == "" }
	b.print(slices.DeleteFunc(b.shapes(), unwanted), regexp.MustCompile(*rows))
}

func (b *bench) generate(s shape) *project {
	root := filepath.Join(b.root, strings.NewReplacer(",", "", " ", "-").Replace(s.name))
	p := &project{dir: root + "/project", home: root + "/home"}
	p.writer = newWriter(rand.New(rand.NewPCG(b.seed, 0)), b.english)
	path := "PATH=/usr/local/sbin:/usr/sbin:" + b.tools + ":/usr/bin:/bin"
	p.env = []string{"HOME=" + p.home, path, "CLAUDE_PROJECT_DIR=" + p.dir}
	p.write("../home/.gitconfig", "[user]\nname = Bench\nemail = bench@example.invalid\n"+
		"[init]\ndefaultBranch = main\n[gc]\nauto = 0\n")
	s.generate(p)
	b.run(p, call{command: "git init -q && heed init && git add -A && " +
		"GIT_COMMITTER_DATE=2020-01-01T12:00:00 git commit -qm Start && cp -a memory ../generated && heed status"})
	return p
}

// print prints ratios to the empty program or, where those say little, times.
func (b *bench) print(columns []shape, wanted *regexp.Regexp) {
	var names []string
	var floors []time.Duration
	cells, heading := map[string]string{}, "| |"
	for _, s := range columns {
		heading += " " + s.name + " |"
		c, peak := &client{bench: b, project: b.generate(s)}, 0
		events := c.events()
		rows := slices.Concat(events, c.otherClients(), c.surveys(), c.commands(), c.replays(), c.overhauls())
		for i, row := range slices.Concat(rows, c.guardChecks(), c.longSession()) {
			if !wanted.MatchString(row.name) {
				continue
			}
			r := b.measure(c.project, row.next)
			cell := fmt.Sprintf("%.1f", r.ratio)
			if r.ratio >= 20 {
				cell = plain.Number(int(r.time.Milliseconds())) + " ms"
			}
			if cells[row.name] == "" {
				names = append(names, row.name)
			}
			if i < len(events) && !strings.Contains(row.name, "no cache") {
				peak = max(peak, r.peakInKB)
			}
			cells[row.name], floors = cells[row.name]+" "+cell+" |", append(floors, r.floor)
			fmt.Fprintf(os.Stderr, "%-10s %-32s %7.2f %10v %6.1f MB\n",
				s.name, row.name, r.ratio, r.time.Round(time.Microsecond), float64(r.peakInKB)/1024)
		}
		cells["peak"] += fmt.Sprintf(" %.1f |", float64(peak)/1024)
	}
	fmt.Printf("%s\n|---|%s\n", heading, strings.Repeat("---:|", len(columns)))
	for _, name := range names {
		fmt.Printf("| %s |%s\n", name, cells[name])
	}
	fmt.Printf("| Peak MB of an event with a cache |%s\n\nSeed %d. The empty program took %v.\n",
		cells["peak"], b.seed, median(floors).Round(10*time.Microsecond))
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func check[T any](value T, err error) T {
	must(err)
	return value
}
