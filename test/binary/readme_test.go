//go:build unix

package binary

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"heed/test/rig"
)

func readDoc(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(rig.Checkout, name))
	must(t, err)
	return string(text)
}

// blocks returns the fenced code of one language in a page.
func blocks(page, language string) (code []string) {
	for _, match := range regexp.MustCompile("(?s)```"+language+"\n(.*?)```").FindAllStringSubmatch(page, -1) {
		code = append(code, match[1])
	}
	return code
}

func TestTheReadmesSession(t *testing.T) {
	p, readme := newProject(t), readDoc(t, "README.md")
	for _, step := range strings.Split(blocks(readme, "console")[0], "$ ")[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		has(t, command, p.Run("sh", "-c", command), shown)
	}
	denial := p.hook("PreToolUse", "s", object{"tool_name": "Bash", "tool_input": object{"command": "npm install zod"}})
	shown := regexp.MustCompile(`\d{4}-\d\d-\d\d`).ReplaceAllString(blocks(readme, "text")[0], daysAgo(0))
	has(t, "the denial", denial.HookSpecificOutput.PermissionDecisionReason+"\n", shown)
	has(t, "the output", p.Run("sh", "-ec", blocks(readme, "sh")[1]), "Deploys go out on Tuesdays", "Nothing to review", "Committed")
}

// The last command runs these tests, and is left out.
func TestTheReadmesCommandsInAClone(t *testing.T) {
	p := newProject(t)
	rig.Program(t, "make")
	commands, _, found := strings.Cut(blocks(readDoc(t, "README.md"), "sh")[0], "go test ./...")
	goEnv, err := exec.Command("go", "env", "GOROOT", "GOMODCACHE", "GOCACHE").Output()
	if err != nil || !found {
		t.Fatal("no test command, or no Go: ", err)
	}
	dirs := strings.Split(string(goEnv), "\n")
	p = p.with("PATH="+dirs[0]+"/bin:/usr/bin:/bin", "GOMODCACHE="+dirs[1], "GOCACHE="+dirs[2], "GOPROXY=off", "GOFLAGS=-buildvcs=false")
	p.Dir = rig.Checkout
	has(t, "the dry run", p.Run("sh", "-ec", commands), "Use pnpm, not npm", "Use SQLite", "Deploys go out")
	has(t, "the installed binary's settings", p.Run(dirs[0]+"/bin/go", "version", "-m", filepath.Join(p.Home, "go/bin/heed")), "CGO_ENABLED=0")
}

func TestTheExamples(t *testing.T) {
	p := newProject(t)
	must(t, os.CopyFS(p.Path("examples"), os.DirFS(filepath.Join(rig.Checkout, "examples"))))
	commands := regexp.MustCompile(`(?m)^    heed .*`).FindAllString(p.Read("examples/README.md"), -1)
	has(t, "the output", p.Run("sh", "-ec", strings.Join(commands, "\n")), "SELF_CHECK.md", "of 6,000 characters", "ledger team", "Check the margin")
}

func TestTheManualsSettingsAndLinks(t *testing.T) {
	p := newProject(t)
	p.Write("SELF_CHECK.md", "- Run the tests")
	p.Write("memory/heed.toml", blocks(readDoc(t, "docs/settings.md"), "toml")[0])
	p.Heed("init")
	p.Heed("doctor")

	pages, _ := filepath.Glob(filepath.Join(rig.Checkout, "docs/*.md"))
	for _, page := range append(pages, filepath.Join(rig.Checkout, "README.md")) {
		text, err := os.ReadFile(page)
		must(t, err)
		for _, link := range regexp.MustCompile(`\]\(([^:)#]+)[)#]`).FindAllSubmatch(text, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
