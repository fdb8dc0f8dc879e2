//go:build unix

package binary

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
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
		files("MEMORY.md", "- State")(p)
		daily(5, "- Work")(p)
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

// daily puts a line into the logs of the last days.
func daily(days int, line string) setting {
	return func(p *project) {
		for day := range days {
			files(fmt.Sprintf("@%d@.md", day+1), line)(p)
		}
	}
}

func allowedThrough(times int) setting {
	return func(p *project) {
		corrections("# Corrections")(p)
		id := strings.Fields(p.Heed("correct", "Leave deploys to me", "--block", "Bash(make *)"))[2]
		for range times {
			p.attempt("make test")
			p.Heed("allow", id)
			p.attempt("make test")
		}
	}
}

func (p *project) attempt(command string) {
	p.hook("PreToolUse", "s", object{"tool_name": "Bash", "tool_input": object{"command": command}})
}

func corrections(text string) setting { return files("corrections.md", text) }
func decisions(text string) setting   { return files("decision-log.md", text) }
func knowledge(text string) setting   { return files("knowledge-base.md", text) }

// twoScopes gives each of two scopes a correction.
func twoScopes(first, rule, second, other string) setting {
	return files(first+"/corrections.md", "- "+rule, second+"/corrections.md", "- "+other)
}

type findingCase struct {
	kind, name   string
	fires, quiet setting
}

func correctionCases() []findingCase {
	const guarded = "\n  - block: `Bash(git push *)`"
	return []findingCase{{
		kind: "unguarded", name: "with a guard to try",
		fires: corrections("- Use pnpm, not npm <!-- confirmed:2 -->"),
		quiet: corrections("- Use pnpm, not npm\n- Never push <!-- confirmed:3 -->" + guarded),
	}, {
		kind: "unguarded", name: "with a last day",
		fires: corrections("- Never run `make load` <!-- confirmed:2 until:@0@ -->"),
		quiet: corrections("- Never run `make load` <!-- confirmed:2 until:@1@ -->"),
	}, {
		kind: "wide", fires: allowedThrough(3), quiet: allowedThrough(2),
	}, {
		kind:  "promote",
		fires: corrections("- Never push <!-- confirmed:5 -->"),
		quiet: corrections("- Never push <!-- confirmed:4 -->\n- Use pnpm <!-- confirmed:9 promoted -->"),
	}, {
		kind:  "unreviewed",
		fires: corrections("- Never push <!-- by:agent -->"),
		quiet: corrections("- Never push <!-- by:agent reviewed -->\n- Use pnpm <!-- by:user -->"),
	}, {
		kind: "duplicate", name: "in a file",
		fires: corrections("- Never push\n- Never push"),
		quiet: knowledge("## Staging\n- Port 8080\n## Production\n- Port 8080"),
	}, {
		kind: "duplicate", name: "of shared",
		fires: twoScopes("shared", "Never push to main", "a", "Do not push to main"),
		quiet: twoScopes("shared", "Never push to main", "a", "Do not push to main"+guarded),
	}, {
		kind: "clash", name: "with shared",
		fires: twoScopes("shared", "Retry at most 5 times", "a", "Retry at most 50 times"),
		quiet: twoScopes("b", "Retry at most 5 times", "a", "Retry at most 50 times"),
	}}
}

func fleetCases() []findingCase {
	const lesson = "- Check the Zebra printer ribbon before printing labels"
	const margin = "Never price below cost plus 20%"
	many := numbered(5, "- @1@: Mind thing#x")
	return []findingCase{{
		kind:  "common",
		fires: twoScopes("a", "Never push to main", "b", "Do not push to main"),
		quiet: twoScopes("a", "Never push to main", "b", "Always push to main"),
	}, {
		kind: "common", name: "in other words",
		fires: twoScopes("a", margin, "b", "Never price a listing below cost plus 20%"),
		quiet: twoScopes("a", margin+"\n- Use pnpm, not npm",
			"b", "Never price below cost plus 25%\n- Use npm, not pnpm"),
	}, {
		kind: "lesson",
		fires: files("a/corrections.md", lesson,
			"b/decision-log.md", "- @1@: Ordered Zebra printer labels\n- @2@: Moved the Zebra printer upstairs"),
		quiet: files("a/corrections.md", lesson,
			"b/decision-log.md", "- @1@: Raised the teapots\n- @2@: Checked the refunds"),
	}, {
		kind: "proposal", fires: asAgent("learn", "Port 8443", "--shared"), quiet: asAgent("learn", "Port 8443"),
	}, {
		kind:  "pace",
		fires: files("a/corrections.md", many),
		quiet: files("a/corrections.md", many, "a/decision-log.md", numbered(6, "- @1@: Choice#x")),
	}}
}

func logCases() []findingCase {
	const skipped = "- @1@: Skipped listing # — margin under five percent"
	const lesson = "- Lesson: the carrier rejects commas in names"
	return []findingCase{{
		kind: "pattern", name: "three times",
		fires: decisions(numbered(3, skipped)), quiet: decisions(numbered(2, skipped)),
	}, {
		kind: "pattern", name: "not routine",
		fires: decisions(numbered(3, "- @1@: Held the price of item # because the stock is low")),
		quiet: decisions(numbered(9, "- @1@: Bump the shop version to 1.# <!-- commit:abc# -->") +
			numbered(9, skipped+" <!-- call:abc# -->") + numbered(9, "- @1@: Set price of SKU ZZ from 1# to 15")),
	}, {
		kind: "keep", name: "marked",
		fires: daily(1, lesson),
		quiet: files("@1@.md", lesson, "MEMORY.md", "- The carrier rejects commas in names"),
	}, {
		kind: "keep", name: "recurring",
		fires: daily(3, "- The carrier feed is late"), quiet: daily(2, "- The carrier feed is late"),
	}, {
		kind: "keep", name: "not chores",
		fires: daily(5, "- The ledger export needs a VPN"),
		quiet: daily(5, "- Checked the inbox for tickets\n- Morning stock sync run\n- The ticket queue is empty"),
	}, {
		kind: "keep", name: "recalled", fires: recalled(3), quiet: recalled(2),
	}, {
		kind: "neglected", fires: coreTouched(30), quiet: coreTouched(2),
	}, {
		kind: "oversized", name: "a log",
		fires: decisions(numbered(400, "- @1@: Choice# <!-- commit:a# -->")),
		quiet: daily(1, numbered(1000, "- Step # was done")),
	}}
}

func fileCases() []findingCase {
	const topic = "---\nname: refunds\ndescription: How money goes back\n---\nAsk the ledger team.\n"
	return []findingCase{{
		kind:  "stale",
		fires: knowledge("- @61@: Port 8443"),
		quiet: files("knowledge-base.md", "- @60@: Port 8443\n- @90@: Tuesdays <!-- checked:@5@ -->",
			"corrections.md", "- @900@: Never push"),
	}, {
		kind:  "expired",
		fires: knowledge("- @5@: Sale <!-- until:@1@ -->"), quiet: knowledge("- @5@: Sale <!-- until:@0@ -->"),
	}, {
		kind: "oversized", name: "rules",
		fires: files("SELF_CHECK.md", numbered(250, "- Check number # twice")),
		quiet: files("SELF_CHECK.md", numbered(150, "- Check number # twice")),
	}, {
		kind: "index", name: "no file",
		fires: files("MEMORY.md", "- [Refunds](refunds.md)"),
		quiet: files("MEMORY.md", "- [Refunds](refunds.md)", "refunds.md", topic),
	}, {
		kind: "index", name: "no line",
		fires: files("MEMORY.md", "# Memory index", "refunds.md", topic),
		quiet: files("MEMORY.md", "# Memory\n- State", "refunds.md", topic),
	}, {
		kind:  "secret",
		fires: knowledge("- Use DB_PASSWORD=hunter2hunter2"),
		quiet: knowledge("- Use DB_PASSWORD=$SECRET at 9fceb02d0ae598e95dc970b74767f19372d61af8"),
	}}
}

func TestEachFindingFiresAndStaysQuiet(t *testing.T) {
	t.Parallel()
	for _, c := range slices.Concat(correctionCases(), fleetCases(), logCases(), fileCases()) {
		is := func(f finding) bool { return f.Kind == c.kind }
		t.Run(c.kind+" "+c.name+" fires, and its fix resolves it", func(t *testing.T) {
			p := newProject(t)
			c.fires(p)
			all := p.findings()
			i := slices.IndexFunc(all, is)
			if i < 0 || all[i].Line < 1 || !p.Exists(all[i].Path) || all[i].Fix == "" {
				t.Fatalf("got %+v", all)
			}
			if fix := all[i].Fix; strings.HasPrefix(fix, "heed ") && c.kind != "pace" && c.kind != "pattern" {
				p.Run("sh", "-c", fix)
				if slices.ContainsFunc(p.findings(), is) {
					t.Errorf("after %s: %+v", fix, p.findings())
				}
			}
		})
		t.Run(c.kind+" "+c.name+" stays quiet", func(t *testing.T) {
			p := newProject(t)
			c.quiet(p)
			if slices.ContainsFunc(p.findings(), is) {
				t.Errorf("got %+v", p.findings())
			}
		})
	}
}

func TestNoFixSavesADecisionAsARule(t *testing.T) {
	p := newProject(t)
	decisions(numbered(3, "- @1@: Skipped listing # — margin under five percent"))(p)
	p.Run("sh", "-c", p.findings()[0].Fix)
	if p.Exists("memory/corrections.md") {
		t.Errorf("saved %s", p.Read("memory/corrections.md"))
	}
}
