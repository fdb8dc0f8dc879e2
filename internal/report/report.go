// Package report writes the page that answers "is it working?". It is one file,
// with no script and nothing to fetch.
package report

import (
	"cmp"
	_ "embed"
	"slices"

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
	name                           string
	weekly                         weekly
	stopped, recurring, unrecalled []counted
	findings                       []*review.Finding
	stops                          int
}

type counted struct {
	*entry.Entry
	n int
}

// Page returns the report of a review. briefings holds each agent's briefing.
func Page(r *review.Review, briefings map[string]*view.Briefed) string {
	scopes, all := gather(r, briefings)
	tokens, unrecalled := 0, 0
	var sections []markup
	for _, s := range scopes {
		tokens, unrecalled = tokens+r.Usage.Tokens[s.name], unrecalled+len(s.unrecalled)
		sections = append(sections, s.section(r, briefings[s.name]))
	}
	summary := el("dl",
		figure("Mistakes stopped", all.stops), figure("Entries in force", len(r.Entries)), figure("Never recalled", unrecalled),
		figure("Tokens a month", tokens), figure("Findings", len(r.Findings)))
	return head + string(join([]markup{
		el("style", markup(style)),
		el("header", el("h1", text("Is the memory working?")),
			el(`p class="soft"`, text("%s, %s. Recall and tokens cover the last %d days on this machine.", r.Memory.Dir, r.Project.Today, review.UsageDays))),
		el("main", el("section", summary, verdict(all)), join(sections)),
	})) + "</html>\n"
}

func gather(r *review.Review, briefings map[string]*view.Briefed) (scopes []*scope, all *scope) {
	all = &scope{}
	byName := map[string]*scope{}
	of := func(name string) *scope {
		if byName[name] == nil {
			byName[name] = &scope{name: name}
			scopes = append(scopes, byName[name])
		}
		return byName[name]
	}
	for name := range briefings {
		of(name)
	}
	fired := map[[2]string]int{}
	byID := map[string]*entry.Entry{}
	for _, e := range r.Entries {
		s := of(e.Scope)
		s.weekly.add(e.Entry, r.Project.Today)
		all.weekly.add(e.Entry, r.Project.Today)
		if _, recalled := r.Usage.Recalled[e.ID]; !recalled && (e.Kind == entry.Knowledge || e.Kind == entry.Core) {
			s.unrecalled = append(s.unrecalled, counted{Entry: e.Entry})
		}
		if e.Kind == entry.Correction {
			if byID[e.ID.String()] = e.Entry; r.Given(e.Entry) > 2 {
				s.recurring = append(s.recurring, counted{e.Entry, r.Given(e.Entry)})
			}
		}
	}
	var order [][2]string
	for _, record := range r.Project.Journal.Firings().Read() {
		if key := [2]string{record.ID.String(), record.Agent}; !record.Repeated && byID[key[0]] != nil && (briefings[key[1]] != nil || key[1] == "") {
			if fired[key]++; fired[key] == 1 {
				order = append(order, key)
			}
		}
	}
	for _, key := range order {
		s := of(key[1])
		s.stopped, s.stops, all.stops = append(s.stopped, counted{byID[key[0]], fired[key]}), s.stops+fired[key], all.stops+fired[key]
	}
	for _, f := range r.Findings {
		of(f.Agent).findings = append(of(f.Agent).findings, f)
	}
	place := func(s *scope) int { return slices.Index([]string{entry.Shared, ""}, s.name) }
	slices.SortFunc(scopes, func(a, b *scope) int { return cmp.Or(place(b)-place(a), cmp.Compare(a.name, b.name)) })
	return scopes, all
}

// verdict compares the last four weeks with the four before.
func verdict(all *scope) markup {
	sum := func(counts []int) (n int) {
		for _, count := range counts {
			n += count
		}
		return n
	}
	w := &all.weekly
	return el("p", text("The last four weeks brought %s and %s; the four before, %s and %s. Corrections should grow rarer as the memory learns.",
		plain.Count(sum(w.corrections[weeks-4:]), "correction"), plain.Count(sum(w.decisions[weeks-4:]), "decision"),
		plain.Number(sum(w.corrections[weeks-8:weeks-4])), plain.Number(sum(w.decisions[weeks-8:weeks-4]))))
}

func figure(name literal, n int) markup {
	return el("div", el("dt", text(name)), el("dd", text("%s", plain.Number(n))))
}

func (s *scope) section(r *review.Review, briefing *view.Briefed) markup {
	var figures []markup
	if briefing != nil {
		limit := r.Project.Config.Budget.Start
		figures = append(figures,
			el("div", el("dt", text("Briefing tokens")), el("dd", text("%s ", plain.Number(briefing.Tokens)), el("small", text("of %s", plain.Number(limit))), meter(briefing.Tokens, limit))),
			figure("Tokens a month", r.Usage.Tokens[s.name]), figure("Mistakes stopped", s.stops))
	}
	var findings []markup
	for _, f := range s.findings {
		if len(findings) == mostFindings {
			break
		}
		findings = append(findings, el("li", el("b", text("%s", f.Kind)), text("%s ", f.Summary), el("small", text("%s:%d", f.Path, f.Line)), el("code", text("%s", plain.Clip(f.Fix, 300)))))
	}
	return el("section", el("h2", text("%s", cmp.Or(s.name, "Project"))),
		el(`div class="columns"`,
			el("div", el("dl", figures...), s.weekly.chart(r.Project.Today)),
			el("div", entries("Mistakes that guards stopped", s.stopped), entries("Corrections that keep recurring", s.recurring), entries("Never recalled", s.unrecalled))),
		list("Findings", findings, len(s.findings)))
}

const mostEntries, mostFindings = 4, 12

func entries(title literal, all []counted) markup {
	slices.SortStableFunc(all, func(a, b counted) int { return b.n - a.n })
	var items []markup
	for _, e := range all[:min(len(all), mostEntries)] {
		var count markup
		if e.n > 0 {
			count = el("b", text("%d×", e.n))
		}
		items = append(items, el("li", count, text("%s", plain.Clip(plain.Line(e.Title()), 140))))
	}
	return list(title, items, len(all))
}

func list(title literal, items []markup, total int) markup {
	if total == 0 {
		items = []markup{el(`li class="soft"`, text("None"))}
	} else if total > len(items) {
		items = append(items, el(`li class="soft"`, text("and %s more", plain.Number(total-len(items)))))
	}
	return el("h3", text(title)) + el("ul", items...)
}
