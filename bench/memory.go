package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// A project is a generated memory in a repository, with its own home.
type project struct {
	*writer
	dir, home string
	env       []string
	// texts are some of its entries, for prompts that should recall.
	texts []string
}

func (p *project) write(name, text string) {
	path := filepath.Join(p.dir, name)
	must(os.MkdirAll(filepath.Dir(path), 0o755))
	must(os.WriteFile(path, []byte(text), 0o644))
}

func daysAgo(n int) string { return time.Now().AddDate(0, 0, -n).Format(time.DateOnly) }

func (p *project) text(length int) string {
	text := p.sentence(length)
	if len(p.texts) < 5000 {
		p.texts = append(p.texts, text)
	}
	return text
}

// entries returns n lines of about 200 characters, over the last year.
func (p *project) entries(n int, line func(i int) string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "- %s: %s\n", daysAgo(365*(n-i)/n), line(i))
	}
	return b.String()
}

const comment = " <!-- 14:05 by:user -->"

// guard returns the line of the guard of a correction. The first 40 have one,
// half of them with conditions.
func (p *project) guard(correction int) string {
	if correction >= 40 {
		return ""
	}
	rules := [...]string{
		"`Bash(# *)`", "`Bash(git # *)`", "`Edit(#/**)`", "`Read(#.env)`",
		"`Edit(src/**)` containing `#\\.log`", "`Bash(git push *)` on-branch `#/*`",
		"`Bash(git tag *)` needs `Bash(make # *)` since `Edit(*.go)`", "`mcp__shop__#` if `price < cost`",
	}
	return "\n  - block: " + strings.ReplaceAll(rules[correction%len(rules)], "#", p.name()+"x")
}

// threeFiles writes n entries: 10% corrections but at least 40, 50% decisions, and the rest knowledge.
func (p *project) threeFiles(dir string, n int) {
	corrections := max(n/10, 40)
	correction := func(i int) string { return p.sentence(170) + comment + p.guard(i) }
	decision := func(int) string { return p.sentence(55) + " — " + p.sentence(110) + comment }
	fact := func(int) string { return p.text(170) + comment }
	p.write(dir+"/corrections.md", "# Corrections\n\n"+p.entries(corrections, correction))
	p.write(dir+"/decision-log.md", "# Decision log\n\n"+p.entries(n/2, decision))
	p.write(dir+"/knowledge-base.md", "# Knowledge base\n\n"+p.entries(n/2-corrections, fact))
}

// teamFiles writes the same entries as threeFiles, each in a file of its own.
func (p *project) teamFiles(n int) {
	p.write("memory/decisions/.heed", "")
	p.write("memory/knowledge/.heed", "")
	for i := range n {
		folder, text := "knowledge", p.text(170)+comment
		if i < n/10 {
			folder, text = "corrections", text+p.guard(i)
		} else if i < n*6/10 {
			folder = "decisions"
		}
		day := daysAgo(365 * (n - i) / n)
		p.write(fmt.Sprintf("memory/%s/%[1]s-%s-%08x.md", folder, day, p.Uint32()), "- "+day+": "+text+"\n")
	}
	p.texts = p.texts[n*6/10:]
}

func (p *project) dailyLogs(days int) {
	p.threeFiles("memory", 200)
	p.texts = nil
	p.write("memory/MEMORY.md", p.entries(250, func(int) string { return p.sentence(180) }))
	for day := range days {
		text := "# " + daysAgo(day) + "\n\n"
		for range 10 {
			text += "- " + p.text(190) + "\n"
		}
		p.write("memory/"+daysAgo(day)+".md", text)
	}
}

func (p *project) topicFiles(n int) {
	p.threeFiles("memory", 200)
	p.texts = nil
	p.topics("memory", n)
}

func (p *project) topics(dir string, n int) {
	index := "# Memory index\n\n"
	for i := range n {
		name, description := fmt.Sprint(p.name(), "-", i), p.sentence(60)
		index += fmt.Sprintf("- [%s](%[1]s.md) — %s\n", name, description)
		header := fmt.Sprintf("---\nname: %s\ndescription: %s\n---\n\n", name, description)
		p.write(dir+"/"+name+".md", header+p.text(190)+". "+p.sentence(300)+".\n")
	}
	p.write(dir+"/MEMORY.md", index)
}

func (p *project) lessons(size int) {
	p.threeFiles("memory", 200)
	p.texts = nil
	text := "# Lessons\n"
	for i := 0; len(text) < size; i++ {
		text += fmt.Sprintf("\n## %s: %s\n\n**What happened:** %s.\n\n**Rule:** %s.\n",
			daysAgo(i), p.sentence(40), p.sentence(350), p.text(120))
	}
	p.write("memory/lessons.md", text)
}

func (p *project) fleet(agents, entries int) {
	for i := range agents {
		p.threeFiles(fmt.Sprint("memory/agent", i), entries)
	}
	p.texts = p.texts[:entries*4/10]
}
