package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"heed/internal/index"
	"heed/internal/index/indextest"
	"heed/pkg/memory/entry"
)

func today() Age { return Age{Today: entry.NewDate(2027, 1, 6), StaleDays: 60} } // a Wednesday

func everything(*index.EntryMeta) bool { return true }

func texts(x *index.Index, hits []Hit) (found []string) {
	for _, hit := range hits {
		found = append(found, x.Entry(hit.Number).Text)
	}
	return found
}

func shop(t *testing.T) *index.Index {
	var filler strings.Builder
	for i := range 500 {
		fmt.Fprintf(&filler, "- Warehouse aisle %d stores crates on its upper shelf\n", i)
	}
	return indextest.New(t, map[string]string{
		"knowledge-base.md": filler.String() + `- The configuration of httpClient.retryTimeout is in seconds
- Deploys go out on Tuesdays
- Check the migrations before a release
- The importer raises E4021 on a byte order mark
- Always run the linter before committing
- 2026-01-02: The courier is Hermes
- 2026-12-30: The courier is DHL
`,
		"decision-log.md": "- 2027-01-05: Retry timeout, in seconds <!-- commit:abc1234 -->\n",
		"2026-05-04.md":   "- Asked Kim about the venue\n- She booked the old mill\n\n## Evening\n\n- Cooked soup\n",
	}).Index()
}

func TestSearchFindsTheBestEntryFirst(t *testing.T) {
	x := shop(t)
	for query, want := range map[string]string{
		"deployed":            "Deploys go out",
		"config http client":  "The configuration",
		"courier":             "The courier is DHL",
		"soup in May":         "Cooked soup",
		"what of yesterday?":  "Retry timeout",
		"the courier in 2026": "The courier is DHL",
	} {
		got := texts(x, Rank(x, NewQuery(query, today().Today)).Top(3, today(), everything))
		if len(got) == 0 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%q found %q, want %q first", query, got, want)
		}
	}
}

func TestALineOfADailyLogBringsItsNeighboursUnderTheSameHeading(t *testing.T) {
	x := shop(t)
	got := texts(x, Rank(x, NewQuery("venue", 0)).Top(5, today(), everything))
	if want := []string{"Asked Kim about the venue", "She booked the old mill"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRecallIsSilentUnlessAnEntryBearsOnThePrompt(t *testing.T) {
	x := shop(t)
	for prompt, want := range map[string]string{
		"deploy it": "Deploys go out",
		"please deploy the new build to production":         "Deploys go out",
		"looks fine. commit, push and open a draft":         "Always run the linter",
		"can you release the new build to customers":        "Check the migrations",
		"find where E4021 in the nightly output originates": "The importer",
		"is the retry timeout in seconds?":                  "The configuration",
		"why does the parser choke on Tuesdays dates":       "",
		"the banner of that commit looks crooked":           "",
	} {
		got := texts(x, Rank(x, NewQuery(prompt, 0)).Relevant(today(), everything))
		if (len(got) == 0) != (want == "") || want != "" && !strings.HasPrefix(got[0], want) {
			t.Errorf("%q recalled %q, want %q first", prompt, got, want)
		}
	}
	if got := Rank(x, NewQuery("warehouse crates shelf", 0)).Relevant(today(), everything); len(got) > 3 {
		t.Errorf("%d entries were recalled", len(got))
	}
}

func TestPeriods(t *testing.T) {
	for query, want := range map[string]string{
		"yesterday":         "2027-01-05 2027-01-05",
		"last week":         "2026-12-28 2027-01-03",
		"3 days ago":        "2027-01-03 2027-01-03",
		"last Friday":       "2027-01-01 2027-01-01",
		"on 3rd of May":     "2000-05-03 2000-05-03",
		"March 2026":        "2026-03-01 2026-03-31",
		"2026-02-03":        "2026-02-03 2026-02-03",
		"we may march home": "",
	} {
		got := ""
		for _, p := range NewQuery(query, today().Today).periods {
			got += p.first.String() + " " + p.last.String()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", query, got, want)
		}
	}
}

func TestAnExcerptHasTheTitleAndTheMatchWhateverTheShape(t *testing.T) {
	for _, padding := range []string{"Some sentence. ", "run on ", "- an item\n", "| a | b |\n", "倉庫の在庫"} {
		padding = strings.Repeat(padding, 200)
		for _, text := range []string{"%s zebra %s", "```\n%s zebra %s\n```"} {
			got := NewQuery("zebra", 0).Excerpt("The title\n\n"+fmt.Sprintf(text, padding, padding), 300)
			hasBoth := strings.HasPrefix(got, "The title") && strings.Contains(got, "zebra")
			if !hasBoth || len(got) > 330 || !utf8.ValidString(got) {
				t.Errorf("among %.20q: %q", padding, got)
			}
		}
	}
}

func TestKeywordsAreTheMostUsedTellingWords(t *testing.T) {
	got := Keywords([]string{"Use 4x6 labels", "The printer jams on old labels", "A label costs little"}, 3)
	if want := []string{"labels", "printer", "costs"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
