package review

import (
	"regexp"
	"slices"
	"strings"

	"heed/internal/shell"
	"heed/pkg/guard"
	"heed/pkg/memory/entry"
)

// A wrong guard is worse than none, so one is suggested only where the whole
// sentence has one of a few plain forms. All the rest is for an agent to judge.
type sentenceForm struct {
	pattern *regexp.Regexp
	// guard is given the pattern's groups. It returns no rule if they name nothing that can be matched.
	guard func(groups []string) entry.Guard
}

func sentenceForms() []sentenceForm {
	const (
		never   = `(?:never|don't|dont|do not|must not)(?: ever)? `
		instead = `(?:, not|, never| and not| and never|,? instead of|,? rather than| not| \((?:not|never)) `
		thing   = "(`[^`]+`|[^`,()]+?)"
		unasked = `((?:,? unless I (?:ask|say so|tell you)(?: for it| to)?| without asking(?: me)?(?: first)?)?)`
		byHand  = `(?: by hand| manually| directly)?`
		opening = `(?i)^(?:no, )?(?:please )?(?:we |you )?`
		ending  = `(?: here| again| ever| in this (?:repo|repository|project))*$`
	)
	form := func(pattern string, guard func(groups []string) entry.Guard) sentenceForm {
		return sentenceForm{regexp.MustCompile(opening + pattern + ending), guard}
	}
	return []sentenceForm{
		form(never+`(run|use) `+thing+unasked, func(g []string) entry.Guard {
			return forbid(commandRule(g[2], strings.EqualFold(g[1], "run")), g[3])
		}),
		form(never+`force[- ]push`+unasked, func(g []string) entry.Guard {
			return forbid("Bash(git push --force *)", g[1])
		}),
		form(never+`amend(?: a commit| commits)?`+unasked, func(g []string) entry.Guard {
			return forbid("Bash(git commit --amend *)", g[1])
		}),
		form(never+"(push|commit)(?: directly| straight)? to `?(main|master|trunk|develop)`?(?: directly)?"+unasked,
			func(g []string) entry.Guard {
				denied := forbid("Bash(git "+strings.ToLower(g[1])+" *)", g[3])
				denied.Conditions = []entry.Condition{{Word: entry.OnBranch, Value: strings.ToLower(g[2])}}
				return denied
			}),
		form(never+`(?:hand-)?(?:edit|change|modify|touch) (?:files |anything )?(?:in |under )?`+thing+byHand+unasked,
			func(g []string) entry.Guard { return forbid(fileRule(g[1]), g[2]) }),
		form(`(?:always )?(?:use|run) `+thing+instead+thing+`\)?`, func(g []string) entry.Guard {
			denied := forbid(commandRule(g[2], false), "")
			// `uv run pytest` runs pytest, so a guard against that would stop the right call too.
			wanted := guard.ShellCall(strings.Trim(g[1], "`"))
			if guard.Check(denied) != nil || guard.Judge(denied, &guard.Subject{Call: &wanted}, nil).Applies {
				return entry.Guard{}
			}
			return denied
		}),
		form(`(?:always )?run `+thing+" before (?:you |a |each |every |`git |git )?(commit|push)(?:t?ing)?`?",
			func(g []string) entry.Guard {
				return entry.Guard{
					Action: entry.Block, Rule: "Bash(git " + strings.ToLower(g[2]) + " *)",
					Conditions: []entry.Condition{
						{Word: entry.Needs, Value: commandRule(g[1], true)}, {Word: entry.Since, Value: "Edit(**)"},
					},
				}
			}),
	}
}

// suggestGuard returns a guard that enforces a correction, if its words plainly give one.
func suggestGuard(correction string, forms []sentenceForm) (g entry.Guard, ok bool) {
	const exceptions = "but except unless only if when whenever until although though however fine ok okay allowed"
	rule, rest := cutReason(strings.ReplaceAll(strings.Trim(correction, "* "), "’", "'"))
	for word := range strings.FieldsSeq(strings.ToLower(rest)) {
		if shell.Among(strings.Trim(word, ".,;:()"), exceptions) {
			return entry.Guard{}, false
		}
	}
	for _, form := range forms {
		if groups := form.pattern.FindStringSubmatch(strings.TrimRight(rule, ".!*, ")); groups != nil {
			g = form.guard(groups)
			return g, guard.Check(g) == nil
		}
	}
	return entry.Guard{}, false
}

// cutReason splits a correction after its first clause.
func cutReason(text string) (rule, rest string) {
	clauseEnds := []string{". ", ".** ", "! ", ": ", "; ", " — ", " - ", "\n", " because "}
	inCode := false
	for i, r := range text {
		inCode = inCode != (r == '`')
		begins := func(end string) bool { return strings.HasPrefix(text[i:], end) }
		if !inCode && slices.ContainsFunc(clauseEnds, begins) {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func forbid(rule, unlessAsked string) entry.Guard {
	if unlessAsked != "" {
		return entry.Guard{Action: entry.Ask, Rule: rule}
	}
	return entry.Guard{Action: entry.Block, Rule: rule}
}

// "Use tabs, not spaces" and "Never use `any`" name no command. Unless a
// correction says to run something, it must begin with one of these.
const (
	programs = "npm npx yarn pnpm bun pip pip3 pipenv poetry conda uv pytest jest git gh docker docker-compose " +
		"podman kubectl helm terraform cargo make mvn gradle brew apt apt-get sudo rm curl wget grep sed"
	subcommands = "install add update upgrade publish test check lint build push pull commit merge rebase reset " +
		"stash clean checkout apply destroy delete fmt"
)

// commandRule returns the rule for a command that a correction names, or nothing.
func commandRule(named string, saidToRun bool) string {
	command := strings.Trim(named, "`")
	inCode, words := command != named, strings.Fields(command)
	if len(words) == 0 || strings.ContainsAny(command, "|&;<>()$*\"'=…") || strings.Contains(command, "...") {
		return ""
	}
	isProse := func(word string) bool { return !shell.Among(word, subcommands) && !strings.HasPrefix(word, "-") }
	isProgram := shell.Among(words[0], programs) || inCode && saidToRun && !strings.HasPrefix(command, "-")
	if !isProgram || !inCode && slices.ContainsFunc(words[1:], isProse) {
		return ""
	}
	return "Bash(" + strings.Join(words, " ") + " *)"
}

// fileRule returns the rule for a file or folder that a correction names, or nothing.
func fileRule(named string) string {
	path := strings.Trim(named, "`")
	isFile := shell.Among(path[strings.LastIndex(path, ".")+1:], "md json yaml yml toml lock env sum")
	isPath := strings.HasSuffix(path, "/") || strings.Contains(path, "*") ||
		strings.Contains(path, ".") && (isFile || strings.Contains(path, "/"))
	if !isPath || strings.ContainsAny(path, " ()<>:") || strings.HasPrefix(path, "/") {
		return ""
	}
	if strings.HasSuffix(path, "/") {
		path += "**"
	}
	return "Edit(" + path + ")"
}
