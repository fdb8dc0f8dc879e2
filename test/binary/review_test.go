//go:build unix

package binary

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"heed/test/rig"
)

type finding struct {
	Kind, Agent, ID, Path, Summary, Fix string
	Line                                int
}

func (p *project) findings() (all []finding) {
	out, err := p.Command(binary, "review", "--json").Output()
	must(p.T, err)
	must(p.T, json.Unmarshal(out, &all))
	return all
}

// A setting writes files, given as name and text by turns, or acts.
type setting func(p *project)

func files(pairs ...string) setting {
	return func(p *project) {
		for pair := range slices.Chunk(pairs, 2) {
			p.Write("memory/"+withDates(pair[0]), withDates(pair[1]))
		}
	}
}

func numbered(n int, line string) (text string) {
	for i := range n {
		text += strings.ReplaceAll(line, "#", fmt.Sprint(i+1)) + "\n"
	}
	return text
}

func coreTouched(days int) setting {
	return func(p *project) {
		files("MEMORY.md", "- State", "@1@.md", "- a", "@2@.md", "- b", "@3@.md", "- c", "@4@.md", "- d", "@5@.md", "- e")(p)
		then := time.Now().AddDate(0, 0, -days)
		must(p.T, os.Chtimes(p.Path("memory/MEMORY.md"), then, then))
	}
}

func recalled(times int) setting {
	return func(p *project) {
		files("MEMORY.md", "- State", "@9@.md", "- The freight carrier switched to semicolons")(p)
		for i := range times {
			p.prompt(fmt.Sprint(i), "freight carrier")
		}
	}
}

func asAgent(args ...string) setting {
	return func(p *project) {
		p.Heed("init", "--agent=a", "--agent=b")
		p.with("CLAUDECODE=1", "HEED_AGENT=a").Heed(args...)
	}
}

func TestEachFindingFiresAndStaysQuiet(t *testing.T) {
	t.Parallel()
	const (
		topic  = "---\nname: refunds\ndescription: How money goes back\n---\nAsk the ledger team.\n"
		skips  = "- @3@: Skipped the teapot listing — margin under five percent%s\n- @2@: Skipped the kettle listing — margin under five percent%[1]s\n"
		lesson = "- Check the Zebra printer ribbon before printing labels"
	)
	for _, c := range []struct {
		kind, name   string
		fires, quiet setting
	}{
		{"pattern", "three times", files("decision-log.md", fmt.Sprintf(skips, "")+"- @1@: Skipped the mug listing — margin under five percent"), files("decision-log.md", fmt.Sprintf(skips, ""))},
		{"pattern", "not commits", files("decision-log.md", numbered(3, "- @1@: Bump the shop version to 1.#")), files("decision-log.md", numbered(9, "- @1@: Bump the shop version to 1.# <!-- commit:abc# -->"))},
		{"stale", "by age", files("knowledge-base.md", "- @61@: Port 8443"), files("knowledge-base.md", "- @60@: Port 8443\n- @90@: Tuesdays <!-- checked:@5@ -->", "corrections.md", "- @900@: Never push")},
		{"expired", "", files("knowledge-base.md", "- @5@: Sale <!-- until:@1@ -->"), files("knowledge-base.md", "- @5@: Sale <!-- until:@0@ -->")},
		{"promote", "", files("corrections.md", "- Never push <!-- confirmed:5 -->"), files("corrections.md", "- Never push <!-- confirmed:4 -->\n- Use pnpm <!-- confirmed:9 promoted -->")},
		{"oversized", "a log", files("decision-log.md", numbered(400, "- @1@: Choice# <!-- commit:a# -->")), files("@1@.md", numbered(1000, "- Step # was done"))},
		{"oversized", "rules", files("SELF_CHECK.md", numbered(250, "- Check number # twice")), files("SELF_CHECK.md", numbered(150, "- Check number # twice"))},
		{"common", "", files("a/corrections.md", "- Never push to main", "b/corrections.md", "- Do not push to main"), files("a/corrections.md", "- Never push to main", "b/corrections.md", "- Always push to main")},
		{
			"common", "in other words", files("a/corrections.md", "- Never price below cost plus 20%", "b/corrections.md", "- Never price a listing below cost plus 20%"),
			files("a/corrections.md", "- Never price below cost plus 20%\n- Use pnpm, not npm", "b/corrections.md", "- Never price below cost plus 25%\n- Use npm, not pnpm"),
		},
		{
			"lesson", "", files("a/corrections.md", lesson, "b/decision-log.md", "- @1@: Ordered Zebra printer labels\n- @2@: Moved the Zebra printer upstairs"),
			files("a/corrections.md", lesson, "b/decision-log.md", "- @1@: Raised the teapots\n- @2@: Checked the refunds"),
		},
		{"proposal", "", asAgent("learn", "Port 8443", "--shared"), asAgent("learn", "Port 8443")},
		{"keep", "marked", files("@1@.md", "- Lesson: the carrier rejects commas in names"), files("@1@.md", "- Lesson: the carrier rejects commas in names", "MEMORY.md", "- The carrier rejects commas in names")},
		{
			"keep", "recurring", files("@1@.md", "- The carrier feed is late", "@2@.md", "- The carrier feed is late", "@3@.md", "- The carrier feed is late"),
			files("@1@.md", "- The carrier feed is late", "@2@.md", "- The carrier feed is late"),
		},
		{"keep", "recalled", recalled(3), recalled(2)},
		{"neglected", "", coreTouched(30), coreTouched(2)},
		{"duplicate", "in a file", files("corrections.md", "- Never push\n- Never push"), files("knowledge-base.md", "## Staging\n- Port 8080\n## Production\n- Port 8080")},
		{"duplicate", "of shared", files("shared/corrections.md", "- Never push to main", "a/corrections.md", "- Do not push to main"), files("shared/corrections.md", "- Never push to main", "a/corrections.md", "- Use pnpm")},
		{"clash", "with shared", files("shared/corrections.md", "- Retry at most 5 times", "a/corrections.md", "- Retry at most 50 times"), files("b/corrections.md", "- Retry at most 5 times", "a/corrections.md", "- Retry at most 50 times")},
		{"index", "no file", files("MEMORY.md", "- [Refunds](refunds.md)"), files("MEMORY.md", "- [Refunds](refunds.md)", "refunds.md", topic)},
		{"index", "no line", files("MEMORY.md", "# Memory index", "refunds.md", topic), files("MEMORY.md", "# Memory\n- State", "refunds.md", topic)},
		{"secret", "", files("knowledge-base.md", "- Use DB_PASSWORD=hunter2hunter2"), files("knowledge-base.md", "- Use DB_PASSWORD=$SECRET at 9fceb02d0ae598e95dc970b74767f19372d61af8")},
		{"unreviewed", "", files("corrections.md", "- Never push <!-- by:agent -->"), files("corrections.md", "- Never push <!-- by:agent reviewed -->\n- Use pnpm <!-- by:user -->")},
		{"pace", "", files("a/corrections.md", numbered(5, "- @1@: Mind thing#x")), files("a/corrections.md", numbered(5, "- @1@: Mind thing#x"), "a/decision-log.md", numbered(6, "- @1@: Choice#x"))},
	} {
		is := func(f finding) bool { return f.Kind == c.kind }
		t.Run(c.kind+" "+c.name+" fires, and its fix resolves it", func(t *testing.T) {
			p := newProject(t)
			c.fires(p)
			all := p.findings()
			i := slices.IndexFunc(all, is)
			if i < 0 || all[i].Line < 1 || !p.Exists(all[i].Path) || all[i].Fix == "" {
				t.Fatalf("got %+v", all)
			}
			if fix := all[i].Fix; strings.HasPrefix(fix, "heed ") && c.kind != "pace" {
				if p.Run("sh", "-c", fix); slices.ContainsFunc(p.findings(), is) {
					t.Errorf("after %s: %+v", fix, p.findings())
				}
			}
		})
		t.Run(c.kind+" "+c.name+" stays quiet", func(t *testing.T) {
			p := newProject(t)
			if c.quiet(p); slices.ContainsFunc(p.findings(), is) {
				t.Errorf("got %+v", p.findings())
			}
		})
	}
}

func TestReviewOnATerminal(t *testing.T) {
	p := newProject(t)
	files("knowledge-base.md", "- @99@: Staging is on port 8443\n- @98@: Deploys go out on Tuesdays\n- @97@: Refunds need the ledger\n- @96@: Labels are 4x6\n- @95@: Mugs are blue\n")(p)
	files("@1@.md", "- Lesson: write all the dates as ISO")(p)
	p.Write("../editor", `sed -i.old s/blue/red/ "$2"`)
	term := p.with("EDITOR=sh "+p.Path("../editor")).OpenTerminal("sh", "-c", "heed review; echo ended with $?; cat")

	term.Await("1/6 keep")
	if !strings.Contains(term.Colours(), "\x1b[") {
		t.Error("the screen has no colour")
	}
	term.Await("[q]uit?")
	term.Press("e")
	term.Await("> ")
	term.Press("C-u")
	term.Enter("Write every date as YYYY-MM-DD")
	for i, key := range []string{"a", "d", "s", "f", "e"} {
		term.Await(fmt.Sprintf("%d/6 stale", i+2))
		term.Press("x", key)
	}
	has(t, "the screen", term.Await("ended with 0"), "1 of 6 findings are left", "\n6/6 stale", "\n   fix: heed confirm")

	has(t, "the core file", p.Read("memory/MEMORY.md"), "Write every date as YYYY-MM-DD")
	has(t, "the knowledge", p.Read("memory/knowledge-base.md"), "8443 <!-- confirmed:2 checked:", "Mugs are red")
	has(t, "the archive", p.Read("memory/archive/*.md"), "Labels are 4x6")
	has(t, "the next review", p.Heed("review"), "Refunds need")
	lacks(t, "the next review", p.Heed("review"), "Tuesdays", "8443", "Labels")
}

func TestLongWorkShowsProgressAndClearsIt(t *testing.T) {
	p := newMemory(t)
	// This git holds the command up until the test has seen the screen.
	p.Write("../slow/git", fmt.Sprintf("#!/bin/sh\nuntil [ -e '%s' ]; do sleep 0.05; done\nexec '%s' \"$@\"\n", p.Path("../seen"), rig.Program(t, "git")))
	must(t, os.Chmod(p.Path("../slow/git"), 0o755))
	term := p.OpenTerminal("sh", "-c", `PATH="$0:$PATH" heed diff; echo ended; cat`, p.Path("../slow"))
	term.Await("Working through")
	p.Write("../seen", "")
	screen := term.Await("ended")
	has(t, "the screen", screen, "Since ")
	lacks(t, "the screen", screen, "Working through")
}

func TestDryRunAndSearchOnATerminal(t *testing.T) {
	p := newMemory(t)
	const script = "heed --event SessionStart; heed search pushing; echo ended; cat"
	term := p.OpenTerminal("sh", "-c", script)
	has(t, "the screen", oneSpace(term.Await("ended")), "- Never push to main", "SECTION ENTRIES TOKENS LEFT OUT correction 1", "of 1,500 tokens; left out: nothing")
	if !regexp.MustCompile(`Never (\x1b\[[\d;]+m)+push\x1b`).MatchString(term.Colours()) {
		t.Errorf("the match is not highlighted: %q", term.Colours())
	}
	term = p.with("NO_COLOR=1").OpenTerminal("sh", "-c", script)
	term.Await("ended")
	lacks(t, "the screen", term.Colours(), "\x1b[")
}

// The page is put in a frame as wide as a phone, whose parent measures it.
const phoneFrame = `<iframe src="report.html" width="360" height="640" onload="
const page = this.contentDocument, bar = page.querySelector('rect.corrections:not([height=&quot;0.0&quot;])');
document.body.textContent = ['overflow', page.documentElement.scrollWidth > 360, 'bar', bar.getBoundingClientRect().height > 20,
	'elements', page.querySelectorAll('script,img').length, 'page', getComputedStyle(page.body).backgroundColor, page.body.innerText].join(' ')"></iframe>`

func TestReportInABrowser(t *testing.T) {
	p := newProject(t)
	chromium := rig.Program(t, "chromium")
	const markup = `<img src=x onerror=alert(1)><script>alert(1)</script>`
	p.Heed("init", "--agent=pricing", "--agent=support")
	p.Heed("correct", "Never paste "+markup+strings.Repeat("x", 80), "--block", "Bash(npm *)", "--agent=pricing")
	p.Heed("learn", "Nobody asks about this", "--agent=support")
	p.with("HEED_AGENT=pricing").hook("PreToolUse", "s", object{"tool_name": "Bash", "tool_input": object{"command": "npm i"}})
	p.Heed("review", "--html", "report.html")
	lacks(t, "the page", p.Read("report.html"), "://", "<script")
	p.Write("frame.html", phoneFrame)

	for scheme, background := range map[string]string{"1": "rgb(246, 246, 243)", "0": "rgb(21, 23, 26)"} {
		args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
			--disable-sync --allow-file-access-from-files --dump-dom --blink-settings=preferredColorScheme=` + scheme)
		if os.Geteuid() == 0 {
			args = append(args, "--no-sandbox") // Chromium does not start as root without
		}
		args = append(args, "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+filepath.Join(p.Home, "chromium"+scheme), "file://"+p.Path("frame.html"))
		out, err := p.Command(chromium, args...).Output()
		must(t, err)
		has(t, "what the browser shows", oneSpace(string(out)), "overflow false bar true elements 0 page "+background,
			"pricing", "support", "1×Never paste &lt;img", "Nobody asks about this", "of 1,500", "Tokens a month")
	}
}
