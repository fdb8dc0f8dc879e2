package adopt

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"heed/pkg/budget"
)

// A Page is the likeliest items that have not been worked through.
type Page struct {
	Items []Item `json:"items"`
	// Done counts the items of earlier pages, and Left those of later ones.
	Done int `json:"done"`
	Left int `json:"left"`
	// LikelyLeft counts those of Left that read like corrections.
	LikelyLeft int `json:"likely_left"`
}

// NewPage fills a page of so many tokens. It has at least one item, if any is left.
func NewPage(items []Item, progress *Progress, tokens int) Page {
	done := map[string]bool{}
	for _, key := range progress.Done {
		done[key] = true
	}
	waiting := slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return done[item.key()] })
	slices.SortStableFunc(waiting, func(a, b Item) int { return cmp.Compare(b.score, a.score) })

	page := Page{Items: []Item{}, Done: len(items) - len(waiting)}
	var counter budget.Counter
	left := tokens
	// take moves the best items that fit to the page, leaving so many tokens free.
	take := func(free int, wanted func(Item) bool) {
		full := false
		waiting = slices.DeleteFunc(waiting, func(item Item) bool {
			if full || !wanted(item) {
				return false
			}
			size := counter.Tokens(item.String())
			full = left-size < free && len(page.Items) > 0
			if !full {
				page.Items, left = append(page.Items, item), left-size
			}
			return !full
		})
	}
	// A long instruction file must not keep the person's own words off the page.
	take(tokens*2/3, func(item Item) bool { return item.IsRule() && item.score >= likely })
	take(0, func(item Item) bool { return !item.IsRule() && item.score >= likely })
	take(0, func(Item) bool { return true })

	page.Left = len(waiting)
	for _, item := range waiting {
		if item.score >= likely {
			page.LikelyLeft++
		}
	}
	return page
}

// String returns the item's lines. Only the first is not indented, so no text
// can pass for another item.
func (item *Item) String() string {
	var about []string
	if item.IsRule() {
		about = append(about, item.Place, item.Under, item.ID)
	} else {
		about = append(about, item.Time.Local().Format(time.DateOnly), string(item.Source))
	}
	if item.Times > 1 {
		about = append(about, fmt.Sprintf("%d times", item.Times))
	}
	about = slices.DeleteFunc(about, func(part string) bool { return part == "" })
	text := "- [" + strings.Join(about, ", ") + "] " + item.Text + "\n"
	if item.After != "" {
		text += "  after: " + item.After + "\n"
	}
	return text
}
