//go:build unix

package binary

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"heed/test/rig"
)

// followInTheShop follows a page's blocks, in which the agent tries npm once.
func followInTheShop(t *testing.T, blocks []rig.Block) {
	p := newProject(t)
	p.WriteShop()
	rig.Follow(t, blocks, map[string]*rig.Project{"": &p.Project}, func() string {
		p.start("s")
		call := object{"tool_name": "Bash", "tool_input": object{"command": "npm install zod"}}
		return p.hook("PreToolUse", "s", call).HookSpecificOutput.PermissionDecisionReason
	})
}

// The first block is for a clone of heed, and has a test of its own.
func TestTheReadmesSession(t *testing.T) { followInTheShop(t, rig.Blocks(t, "README.md")[1:]) }

// The first two blocks install heed, and are run with the real client.
func TestTheFirstHour(t *testing.T) { followInTheShop(t, rig.Blocks(t, "docs/first-hour.md")[2:]) }

// The last command runs these tests, and is left out.
func TestTheReadmesCommandsInAClone(t *testing.T) {
	rig.Program(t, "make")
	p := newProject(t).with(append(rig.GoVariables(t), "GOFLAGS=-buildvcs=false")...)
	p.Dir = rig.Checkout
	commands, _, found := strings.Cut(rig.Blocks(t, "README.md")[0].Text, "go test ./...")
	if !found {
		t.Fatal("the README has no test command")
	}
	has(t, "the dry run", p.Run("sh", "-ec", commands), "Use pnpm, not npm", "Use SQLite", "Deploys go out")
	has(t, "the installed binary's settings", p.Run("sh", "-c", "go version -m ~/go/bin/heed"), "CGO_ENABLED=0")
}

func TestTheExamples(t *testing.T) {
	p := newProject(t)
	must(t, os.CopyFS(p.Path("examples"), os.DirFS(filepath.Join(rig.Checkout, "examples"))))
	has(t, "the output", p.Run("sh", "-ec", rig.Blocks(t, "examples/README.md")[0].Text),
		"SELF_CHECK.md", "of 6,000 characters", "ledger team", "Check the margin", "Blocked by a correction")
}

func TestTheManualsSettings(t *testing.T) {
	p := newProject(t)
	p.Write("SELF_CHECK.md", "- Run the tests")
	p.Write("tasks/lessons.md", "- Use pnpm, not npm")
	p.Write("memory/heed.toml", rig.Blocks(t, "docs/settings.md")[0].Text)
	p.Heed("init")
	p.Heed("doctor")
}

// manualPages returns the name of each page, from the root of the source.
func manualPages(t *testing.T) []string {
	pages, err := fs.Glob(os.DirFS(rig.Checkout), "docs/*.md")
	must(t, err)
	return append(pages, "README.md", "CHANGELOG.md", "examples/README.md")
}

// prose returns a page without its fenced code.
func prose(t *testing.T, page string) string {
	return regexp.MustCompile("(?sm)^```.*?^```").ReplaceAllString(rig.Page(t, page), "")
}

// anchors returns those that GitHub makes of a page's headings.
func anchors(t *testing.T, page string) []string {
	var found []string
	punctuation := regexp.MustCompile(`[^\pL\d _-]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(prose(t, page), -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(heading[1]), "")
		found = append(found, strings.ReplaceAll(words, " ", "-"))
	}
	return found
}

func TestTheManualsLinks(t *testing.T) {
	code, links := regexp.MustCompile("`[^`\n]*`"), regexp.MustCompile(`\]\(([^:)]+)\)`)
	for _, page := range manualPages(t) {
		for _, link := range links.FindAllStringSubmatch(code.ReplaceAllString(prose(t, page), ""), -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := filepath.Join(filepath.Dir(page), cmp.Or(file, filepath.Base(page)))
			if _, err := os.Stat(filepath.Join(rig.Checkout, target)); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(t, target), anchor) {
				t.Errorf("%s links to %s, and there is no such heading", page, link[1])
			}
		}
		if filepath.Dir(page) == "docs" {
			has(t, "the README's table", rig.Page(t, "README.md"), "("+page+")")
		}
	}
}

func TestTheManualNamesEveryCommandAndFlag(t *testing.T) {
	p := newProject(t)
	var manual strings.Builder
	for _, page := range manualPages(t) {
		if page != "CHANGELOG.md" {
			manual.WriteString(rig.Page(t, page))
		}
	}
	// The help's first column has the commands, and then the flags.
	names := regexp.MustCompile(`(?m)^  (?:    |-\w, )?([a-z-]+)(?: [A-Z]+)?  `)
	var missing []string
	for _, command := range names.FindAllStringSubmatch(p.Heed("--help"), -1) {
		name := command[1]
		if name == "help" || strings.HasPrefix(name, "--") {
			continue
		}
		wanted := []string{"heed " + name}
		for _, flag := range names.FindAllStringSubmatch(p.Heed(name, "--help"), -1) {
			wanted = append(wanted, flag[1])
		}
		for _, word := range wanted {
			if !strings.Contains(manual.String(), word) {
				missing = append(missing, name+": "+word)
			}
		}
	}
	if len(missing) > 0 {
		t.Errorf("the manual lacks %q", missing)
	}
}
