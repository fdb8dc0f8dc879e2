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

// chart draws the two counts side by side on one scale.
func (w *weekly) chart(today entry.Date) markup {
	const left, top, width, height, bar = 34.0, 8.0, 320.0, 110.0, 10.0
	most := max(slices.Max(w.decisions[:]), slices.Max(w.corrections[:]), 2)
	most += most % 2
	var parts []markup
	for _, n := range []int{0, most / 2, most} {
		y := top + height - height*float64(n)/float64(most)
		parts = append(parts,
			elf(`line class="grid" x1="%.0f" x2="%.0f" y1="%.1f" y2="%.1f"`, []float64{left, left + width, y, y}),
			elf(`text x="%.0f" y="%.1f" text-anchor="end"`, []float64{left - 5, y + 4}, text("%s", plain.Number(n))))
	}
	for week := range weeks {
		middle := left + width*(float64(week)+0.5)/weeks
		first := (today - entry.Date(7*(weeks-week)-1)).Time().Format("2 Jan")
		draw := func(open literal, x float64, n int, noun string) markup {
			h := height * float64(n) / float64(most)
			return elf(open+` x="%.1f" y="%.1f" width="%.0f" height="%.1f" rx="1.5"`, []float64{x, top + height - h, bar, h},
				el("title", text("Week from %s: %s", first, plain.Count(n, noun))))
		}
		parts = append(parts,
			draw(`rect class="decisions"`, middle-bar-0.5, w.decisions[week], "decision"),
			draw(`rect class="corrections"`, middle+0.5, w.corrections[week], "correction"))
		if week%3 == 1 {
			parts = append(parts, elf(`text x="%.1f" y="%.0f" text-anchor="middle"`, []float64{middle, top + height + 16}, text("%s", first)))
		}
	}
	return el("figure",
		el("figcaption", text("By week: "), el(`span class="key decisions"`, text("decisions")), el(`span class="key corrections"`, text("corrections"))),
		el(`svg viewBox="0 0 360 140" role="img" aria-label="Decisions and corrections by week"`, parts...))
}

// meter draws a share of a limit.
func meter(used, limit int) markup {
	share := 100 * float64(used) / float64(max(limit, 1))
	return el(`svg class="meter" viewBox="0 0 100 3" preserveAspectRatio="none" aria-hidden="true"`,
		el(`rect class="track" width="100" height="3"`), elf(`rect class="decisions" width="%.1f" height="3"`, []float64{share}))
}
