package report

import (
	"slices"

	"heed/internal/plain"
	"heed/pkg/memory/entry"
)

const weeks = 12

// weekly counts entries by week, oldest first. The last week ends today.
type weekly struct{ decisions, corrections [weeks]int }

func (w *weekly) add(e *entry.Entry, today entry.Date) {
	if ago := int(today-e.Date) / 7; e.Date <= today && ago < weeks {
		switch e.Kind {
		case entry.Decision:
			w.decisions[weeks-1-ago]++
		case entry.Correction:
			w.corrections[weeks-1-ago]++
		}
	}
}

// The plot's place in a picture of 360 by 140.
const left, top, width, height, barWidth = 34.0, 8.0, 320.0, 110.0, 10.0

// chart draws the two counts side by side on one scale.
func (w *weekly) chart(today entry.Date) markup {
	most := max(slices.Max(w.decisions[:]), slices.Max(w.corrections[:]), 2)
	most += most % 2
	scaled := func(n int) float64 { return height * float64(n) / float64(most) }
	var parts []markup
	for _, n := range []int{0, most / 2, most} {
		y := top + height - scaled(n)
		parts = append(parts,
			shape(`line class="grid" x1="%.0f" x2="%.0f" y1="%.1f" y2="%.1f"`, []float64{left, left + width, y, y}),
			shape(`text x="%.0f" y="%.1f" text-anchor="end"`, []float64{left - 5, y + 4}, number(n)))
	}
	for week := range weeks {
		middle := left + width*(float64(week)+0.5)/weeks
		first := (today - entry.Date(7*(weeks-week)-1)).Time().Format("2 Jan")
		bar := func(open literal, x float64, n int, noun string) markup {
			box := []float64{x, top + height - scaled(n), barWidth, scaled(n)}
			title := tag("title", text("Week from %s: %s", first, plain.Count(n, noun)))
			return shape(open+` x="%.1f" y="%.1f" width="%.0f" height="%.1f" rx="1.5"`, box, title)
		}
		parts = append(parts,
			bar(`rect class="decisions"`, middle-barWidth-0.5, w.decisions[week], "decision"),
			bar(`rect class="corrections"`, middle+0.5, w.corrections[week], "correction"))
		if week%3 == 1 {
			place := []float64{middle, top + height + 16}
			parts = append(parts, shape(`text x="%.1f" y="%.0f" text-anchor="middle"`, place, text("%s", first)))
		}
	}
	caption := tag("figcaption", text("New by week: "),
		tag(`span class="key decisions"`, text("decisions")), text(" "),
		tag(`span class="key corrections"`, text("corrections")))
	const picture = `svg viewBox="0 0 360 140" role="img" aria-label="Decisions and corrections by week"`
	return tag("figure", caption, tag(picture, parts...))
}

// meter draws a share of a limit.
func meter(used, limit int) markup {
	share := 100 * float64(used) / float64(max(limit, 1))
	return tag(`svg class="meter" viewBox="0 0 100 3" preserveAspectRatio="none" aria-hidden="true"`,
		tag(`rect class="track" width="100" height="3"`),
		shape(`rect class="decisions" width="%.1f" height="3"`, []float64{share}))
}
