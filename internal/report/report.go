// Package report writes the page that answers "is it working?". It is one file,
// with no script and nothing to fetch.
package report

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"

	"heed/internal/journal"
	"heed/internal/plain"
	"heed/internal/review"
	"heed/internal/view"
	"heed/pkg/memory/entry"
)

//go:embed style.css
var style string

const head = `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>heed: is it working?</title>
`

// A scope is one agent's part of the page, or the top level's or shared's.
type scope struct {
	name       string
	briefing   *view.Briefed
	weekly     weekly
	acts       review.Acts
	results    []*review.Result
	unrecalled []*review.Entry
	findings   []*review.Finding
}

// Page returns the report of a review. briefings holds each agent's briefing.
func Page(r *review.Review, briefings map[string]*view.Briefed) string {
	scopes := gather(r, briefings)
	sections := []markup{overview(r, scopes)}
	for _, s := range scopes {
		sections = append(sections, s.section(r))
	}
	const about = "%s, %s. Guards are counted on this machine; recall and tokens too, over the last %d days."
	header := tag("header", tag("h1", text("Is the memory working?")),
		tag(`p class="soft"`, text(about, r.Memory.Dir, r.Project.Today, review.UsageDays)))
	return head + string(tag("style", markup(style))+header+tag("main", sections...)) + "</html>\n"
}

// gather returns the top level, then shared, then the agents by name.
func gather(r *review.Review, briefings map[string]*view.Briefed) []*scope {
	byName, acts := map[string]*scope{}, r.ActsByAgent()
	of := func(name string) *scope {
		if byName[name] == nil {
			byName[name] = &scope{name: name, briefing: briefings[name], acts: acts[name]}
		}
		return byName[name]
	}
	for name := range briefings {
		of(name)
	}
	for _, e := range r.Entries {
		s := of(e.Scope)
		s.weekly.add(e.Entry, r.Project.Today)
		_, recalled := r.Usage.Recalled[e.ID]
		if !recalled && (e.Kind == entry.Knowledge || e.Kind == entry.Core) && !r.Ended(e) {
			s.unrecalled = append(s.unrecalled, e)
		}
	}
	for _, res := range r.Results {
		of(res.Scope).results = append(of(res.Scope).results, res)
	}
	for _, f := range r.Findings {
		if !aboutGuard(f) {
			of(f.Agent).findings = append(of(f.Agent).findings, f)
		}
	}
	place := func(s *scope) int { return slices.Index([]string{entry.Shared, ""}, s.name) }
	return slices.SortedFunc(maps.Values(byName), func(a, b *scope) int {
		return cmp.Or(place(b)-place(a), cmp.Compare(a.name, b.name))
	})
}

// overview adds up the whole memory, and shows the corrections that call for a change.
func overview(r *review.Review, scopes []*scope) markup {
	acts, givenAgain, tokens, unrecalled := review.Acts{}, 0, 0, 0
	for _, res := range r.Results {
		givenAgain += res.GivenAgain
		for outcome, n := range res.Acts {
			acts[outcome] += n
		}
	}
	for _, s := range scopes {
		tokens, unrecalled = tokens+r.Usage.Tokens[s.name], unrecalled+len(s.unrecalled)
	}
	figures := tag("dl",
		figure("Mistakes stopped", acts[journal.Denied]), figure("Given again", givenAgain),
		figure("Entries in force", len(r.Entries)), figure("Not recalled", unrecalled),
		figure("Tokens a month", tokens), figure("Findings", len(r.Findings)))
	return tag("section", figures, otherActs(acts), trend(scopes), attention(r))
}

// otherActs names what guards did besides denying, none of which is counted as a mistake stopped.
func otherActs(acts review.Acts) markup {
	others := maps.Clone(acts)
	delete(others, journal.Denied)
	if len(others) == 0 {
		return ""
	}
	return tag("p", text("Besides those denials: %s.", others.String()))
}

// trend compares the last four weeks with the four before.
func trend(scopes []*scope) markup {
	var corrections, decisions [2]int // the earlier, then the later
	for _, s := range scopes {
		for week := range 8 {
			corrections[week/4] += s.weekly.corrections[weeks-8+week]
			decisions[week/4] += s.weekly.decisions[weeks-8+week]
		}
	}
	const format = "The last four weeks brought %s and %s; the four before, %s and %s. " +
		"Corrections should grow rarer as the memory learns."
	return tag("p", text(format, plain.Count(corrections[1], "correction"), plain.Count(decisions[1], "decision"),
		plain.Number(corrections[0]), plain.Number(decisions[0])))
}

func (s *scope) section(r *review.Review) markup {
	var figures markup
	if s.briefing != nil {
		used, limit := s.briefing.Tokens, r.Project.Config.Budget.Start
		share := tag("dd", number(used), tag("small", text(" of %s", plain.Number(limit))), meter(used, limit))
		figures = tag("dl", figure("Mistakes stopped", s.acts[journal.Denied]),
			figure("Tokens a month", r.Usage.Tokens[s.name]), tag("div", tag("dt", text("Briefing tokens")), share))
		figures += otherActs(s.acts)
	}
	activity := tag("div", figures, s.weekly.chart(r.Project.Today))
	return tag("section", tag("h2", text("%s", cmp.Or(s.name, "Project"))),
		tag(`div class="columns"`, activity, tag("div", resultTables(s.results), unrecalledList(s.unrecalled))),
		findingList(r, s.findings))
}

func figure(name literal, n int) markup {
	return tag("div", tag("dt", text(name)), tag("dd", number(n)))
}

func number(n int) markup { return text("%s", plain.Number(n)) }
