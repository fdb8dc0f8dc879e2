package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A Block is a piece of fenced code in the manual.
type Block struct {
	// Language and Machine are the words after the opening fence. Only a page
	// about several machines names one.
	Language, Machine string
	Text              string
}

// Page returns the text of a file of the source.
func Page(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(Checkout, name))
	Must(t, err)
	return string(text)
}

// Blocks returns the fenced code of a page, in order.
func Blocks(t *testing.T, name string) []Block {
	t.Helper()
	var blocks []Block
	fenced := regexp.MustCompile("(?sm)^```(\\w+) ?(\\w*)\n(.*?)^```")
	for _, match := range fenced.FindAllStringSubmatch(Page(t, name), -1) {
		blocks = append(blocks, Block{Language: match[1], Machine: match[2], Text: match[3]})
	}
	return blocks
}

// A Scene plays a session that a page tells of, and returns what the agent was told.
type Scene func() string

// Follow does what a reader of the blocks would. It runs the commands of "sh"
// and "console" blocks, and checks the output that the latter show. A "text"
// block shows what an agent is told, and is checked against the next scene.
func Follow(t *testing.T, blocks []Block, machines map[string]*Project, scenes ...Scene) {
	t.Helper()
	for _, block := range blocks {
		p := machines[block.Machine]
		switch block.Language {
		case "sh":
			p.Run("sh", "-ec", block.Text)
		case "console":
			for _, step := range regexp.MustCompile(`(?m)^\$ `).Split(block.Text, -1)[1:] {
				command, shown, _ := strings.Cut(strings.ReplaceAll(step, "\\\n", ""), "\n")
				shows(t, command, p.Run("sh", "-ec", command), shown)
			}
		case "text":
			if len(scenes) == 0 {
				t.Fatalf("no scene is left for:\n%s", block.Text)
			}
			shows(t, "the session", scenes[0](), block.Text)
			scenes = scenes[1:]
		}
	}
	if len(scenes) > 0 {
		t.Errorf("the page has no text for %d of the scenes", len(scenes))
	}
}

// shows checks that output holds what the manual shows of it, where "…" stands
// for any text. Spacing may differ, and so may what depends on the day: dates,
// times, commits and the ids of decisions.
func shows(t *testing.T, what, output, shown string) {
	t.Helper()
	passing := regexp.MustCompile(`\d{4}-\d\d-\d\d|\d\d(:\d\d){1,2}|\b[0-9a-f]{7}\b|decision [0-9a-f]{12}`)
	lasting := func(text string) string {
		return passing.ReplaceAllString(strings.Join(strings.Fields(text), " "), "#")
	}
	rest := lasting(output)
	for part := range strings.SplitSeq(shown, "…") {
		_, after, found := strings.Cut(rest, lasting(part))
		if !found {
			t.Errorf("%s: the manual shows\n%s\nbut the output is\n%s", what, strings.TrimSpace(part), output)
			return
		}
		rest = after
	}
}

// GoVariables returns the variables with which a scratch home can build heed.
// Go's caches are shared because there may be no network to fill new ones.
func GoVariables(t *testing.T) []string {
	t.Helper()
	output, err := exec.Command("go", "env", "GOROOT", "GOMODCACHE", "GOCACHE").Output()
	Must(t, err)
	root, caches, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	modules, builds, _ := strings.Cut(caches, "\n")
	return []string{"PATH=" + root + "/bin:/usr/bin:/bin", "GOMODCACHE=" + modules, "GOCACHE=" + builds, "GOPROXY=off"}
}

// WriteShop makes the project the web shop of the README and the first-hour
// guide: it has a file of lessons, and two past sessions that ignored one.
func (p *Project) WriteShop() {
	p.T.Helper()
	p.Write("tasks/lessons.md", "# Lessons\n\n- Use pnpm, not npm\n- Keep prices in cents, never in floats\n")
	p.Commit("Write down the lessons")

	line := func(role, time, content string) string {
		const format = `{"type":%q,"cwd":%q,"timestamp":%q,"message":{"role":%[1]q,"content":%[4]s}}` + "\n"
		return fmt.Sprintf(format, role, p.Dir, time, content)
	}
	ran := func(time, command string) string {
		const format = `[{"type":"tool_use","id":%q,"name":"Bash","input":{"command":%q}}]`
		return line("assistant", time, fmt.Sprintf(format, time, command))
	}
	folder := regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(p.Dir, "-")
	transcripts := Project{T: p.T, Dir: filepath.Join(p.Home, ".claude/projects", folder)}
	transcripts.Write("december.jsonl",
		ran("2026-12-28T12:00:00Z", "npm install dayjs")+line("user", "2026-12-28T12:01:00Z", `"no, we use pnpm here"`))
	transcripts.Write("january.jsonl",
		ran("2027-01-02T12:00:00Z", "npm run build")+ran("2027-01-02T12:01:00Z", "npm test"))
}
