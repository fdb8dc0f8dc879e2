package report

import (
	"slices"

	"heed/internal/plain"
	"heed/internal/review"
)

// These keep the page of a large fleet small enough to open.
const mostUnrecalled, mostFindings, mostResults = 5, 12, 300

func aboutGuard(f *review.Finding) bool { return f.Kind == review.Unguarded || f.Kind == review.Wide }

// attention shows, for the whole memory, the corrections that need a guard or a narrower one.
func attention(r *review.Review) markup {
	findings := slices.DeleteFunc(slices.Clone(r.Findings), func(f *review.Finding) bool { return !aboutGuard(f) })
	return list("Corrections that are not working", findings, mostResults, findingItem(r))
}

func findingList(r *review.Review, findings []*review.Finding) markup {
	return list("Findings", findings, mostFindings, findingItem(r))
}

func findingItem(r *review.Review) func(*review.Finding) markup {
	return func(f *review.Finding) markup {
		place := tag(`span class="soft"`, text(" %s", r.Place(f)))
		parts := []markup{tag("b", text("%s", f.Kind)), place, tag("div", text("%s", f.Summary))}
		for _, evidence := range f.Evidence {
			parts = append(parts, tag("small", text("%s", evidence)))
		}
		effect := tag("small", text("To %s:", r.Effect(f)))
		return join(parts) + effect + tag("code", text("%s", f.Fix))
	}
}

func unrecalledList(entries []*review.Entry) markup {
	return list("Not recalled lately", entries, mostUnrecalled, title)
}

func title(e *review.Entry) markup { return text("%s", plain.Clip(plain.Line(e.Title()), 140)) }

// list returns nothing if there are no items.
func list[Item any](heading literal, items []Item, most int, show func(Item) markup) markup {
	if len(items) == 0 {
		return ""
	}
	var shown []markup
	for _, item := range items[:min(len(items), most)] {
		shown = append(shown, tag("li", show(item)))
	}
	return tag("h3", text(heading)) + tag("ul", shown...) + more(len(items)-most)
}

func more(n int) markup {
	if n <= 0 {
		return ""
	}
	return tag(`p class="soft"`, text("and %s more", plain.Number(n)))
}

// resultTables shows each correction, and folds away those with nothing to tell.
func resultTables(results []*review.Result) markup {
	if len(results) == 0 {
		return ""
	}
	var telling, quiet []*review.Result
	for _, res := range results {
		if res.Quiet() {
			quiet = append(quiet, res)
		} else {
			telling = append(telling, res)
		}
	}
	page := tag("h3", text("Corrections, since each was saved"))
	if len(telling) > 0 {
		page += resultTable(telling)
	}
	if len(quiet) > 0 {
		summary := text("Neither given again nor fired: %s", plain.Count(len(quiet), "correction"))
		page += tag("details", tag(`summary class="soft"`, summary), resultTable(quiet))
	}
	return page
}

func resultTable(results []*review.Result) markup {
	rows := []markup{tag("tr", tag("th", text("Correction")), tag("th", text("Given again")), tag("th", text("Fired")))}
	for _, res := range results[:min(len(results), mostResults)] {
		verdict, fired := tag("small", text("%s", res.Verdict())), text("–")
		if res.NeedsGuard() || res.TooWide() {
			verdict = tag(`small class="amiss"`, text("%s", res.Verdict()))
		}
		if res.Guarded || len(res.Acts) > 0 {
			fired = number(res.Acts.Fired())
		}
		cells := tag("td", title(res.Entry), verdict) + tag("td", number(res.GivenAgain)) + tag("td", fired)
		rows = append(rows, tag("tr", cells))
	}
	return tag("table", rows...) + more(len(results)-mostResults)
}
