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

// threeFiles writes n entries: 10% corrections, of which 20 have a guard, 50%
// decisions and 40% knowledge.
func (p *project) threeFiles(dir string, n int) {
	const comment = " <!-- 14:05 by:user -->"
	p.write(dir+"/corrections.md", "# Corrections\n\n"+p.entries(n/10, func(i int) string {
		if i >= 20 {
			return p.sentence(170) + comment
		}
		rule := []string{"`Bash(%s *)`", "`Bash(git %s *)`", "`Edit(%s/**)`", "`Edit(src/**)` containing `%s\\.log`"}[i%4]
		return p.sentence(170) + comment + "\n  - block: " + fmt.Sprintf(rule, p.name()+"x")
	}))
	p.write(dir+"/decision-log.md", "# Decision log\n\n"+p.entries(n/2, func(int) string { return p.sentence(55) + " — " + p.sentence(110) + comment }))
	p.write(dir+"/knowledge-base.md", "# Knowledge base\n\n"+p.entries(n*4/10, func(int) string { return p.text(170) + comment }))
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
		p.write(dir+"/"+name+".md", fmt.Sprintf("---\nname: %s\ndescription: %s\n---\n\n%s. %s.\n", name, description, p.text(190), p.sentence(300)))
	}
	p.write(dir+"/MEMORY.md", index)
}

func (p *project) lessons(size int) {
	p.threeFiles("memory", 200)
	p.texts = nil
	text := "# Lessons\n"
	for i := 0; len(text) < size; i++ {
		text += fmt.Sprintf("\n## %s: %s\n\n**What happened:** %s.\n\n**Rule:** %s.\n", daysAgo(i), p.sentence(40), p.sentence(350), p.text(120))
	}
	p.write("memory/lessons.md", text)
}

func (p *project) fleet(agents, entries int) {
	for i := range agents {
		p.threeFiles(fmt.Sprint("memory/agent", i), entries)
	}
	p.texts = p.texts[:entries*4/10]
}
