package guard

import (
	"strings"
	"testing"

	"heed/pkg/event"
	"heed/pkg/memory/entry"
)

// play judges the last of some scripts after the others have run. One that
// ends in "# fails" has failed.
func play(t *testing.T, g entry.Guard, scripts ...string) Verdict {
	t.Helper()
	var h History
	for _, script := range scripts[:len(scripts)-1] {
		s := bash(t, script)
		if strings.HasSuffix(script, "# fails") {
			s.Call.Result.Status = event.Failed
		}
		h = h.With(Marks([]entry.Guard{g}, s))
	}
	if len(h) > len(g.Conditions) {
		t.Errorf("the history grows: %q", h)
	}
	return judge(t, g, bash(t, scripts[len(scripts)-1]), h)
}

func TestANeededCommandMustFollowTheLastChange(t *testing.T) {
	g := block("Bash(commit)", entry.Needs, "Bash(check)", entry.Since, "Edit(*.go)")
	for session, want := range map[string]bool{
		"commit":                       false,
		"> a.md, commit":               false,
		"> a.go, commit":               true,
		"> a.go, check, commit":        false,
		"> a.go, check | tail, commit": false,
		"check, > a.go, commit":        true,
		"> a.go, check, > a.go, check, > a.go, commit": true,
		"> a.go, check # fails, commit":                true,
		"> a.go, echo check, commit":                   true,
		"sed -i x a.go # fails, commit":                false,
		"sed -i x a.go && check # fails, commit":       true,
		"sed -i x a.go && check, commit":               false,
		"check && sed -i x a.go, commit":               true,
		"ls | xargs sed -i x, commit":                  true,
		"> a.go, check && commit":                      false,
		"> a.go, check && add && commit":               false,
		"> a.go, check; commit":                        true,
		"> a.go, check || commit":                      true,
		"> a.go, commit && check":                      true,
		"check && sed -i x a.go && commit":             true,
	} {
		if got := play(t, g, strings.Split(session, ", ")...); got.Applies != want {
			t.Errorf("%s: %+v", session, got)
		}
	}
}

func TestANeededEditOrReadCountsAtAnyTime(t *testing.T) {
	g := block("Bash(commit)", entry.Needs, "Edit(LOG)", entry.Needs, "Read(RULES)", entry.Since, "Edit(*.go)")
	if got := play(t, g, "> LOG", "cat RULES", "> a.go", "commit"); got.Applies {
		t.Errorf("%+v", got)
	}
	const want = "Still to do, since the session edited `*.go`: read `RULES`."
	if got := play(t, g, "> LOG", "> a.go", "commit"); !got.Applies || got.Reasons[0] != want {
		t.Errorf("%+v", got)
	}
}

func TestWithoutSinceACallIsOwedFromTheStart(t *testing.T) {
	g := block("Bash(commit)", entry.Needs, "Bash(fetch)")
	if !play(t, g, "commit").Applies || play(t, g, "fetch", "> a.go", "commit").Applies {
		t.Error("a fetch is not owed just once")
	}
}

func TestAPresumedCallCountsUntilItIsUndone(t *testing.T) {
	g := block("Bash(commit)", entry.Needs, "Bash(fetch)", entry.Since, "Edit(*.go)")
	// "+a" presumes a fetch with the key a, and "-a" undoes it.
	for session, owes := range map[string]bool{
		"edit +a":             false,
		"edit +a -a":          true,
		"edit +a -b":          false,
		"edit +a +b -b":       false,
		"edit +a +b -a":       false,
		"edit +a +b -a -b":    true,
		"+a edit +b -b":       true,
		"edit +a +b +c +d -d": false,
	} {
		var h History
		for step := range strings.FieldsSeq(session) {
			switch step[0] {
			case '+':
				h = h.With(Presumed(Marks([]entry.Guard{g}, bash(t, "fetch")), step[1:]))
			case '-':
				h = h.With([]string{Undone(step[1:])})
			default:
				h = h.With(Marks([]entry.Guard{g}, bash(t, "> a.go")))
			}
		}
		if got := judge(t, g, bash(t, "commit"), h); got.Applies != owes || len(h) > 3 {
			t.Errorf("%s: %+v, with the history %q", session, got, h)
		}
	}
}

func TestADryRunCountsOnlyIfTheRuleAsksForOne(t *testing.T) {
	for _, c := range []struct {
		needed, ran string
		counts      bool
	}{
		{"make check *", "make -n check", false},
		{"make check *", "make -kn lint check", false},
		{"make check *", "make check --dry-run", false},
		{"make check *", "make -j4 check", true},
		{"pytest *", "uv run pytest --help", false},
		{"pytest *", "pytest -n 4", true},
		{"kubectl apply *", "kubectl apply --dry-run=client -f a", false},
		{"kubectl apply *", "kubectl apply --dry-run=none -f a", true},
		{"npm publish --dry-run *", "npm publish --dry-run", true},
		{"make -n *", "make -n deploy", true},
		{"git push *", "git -C . push -n", false},
	} {
		g := block("Bash(commit)", entry.Needs, "Bash("+c.needed+")")
		if play(t, g, c.ran, "commit").Applies == c.counts || play(t, g, c.ran+" && commit").Applies == c.counts {
			t.Errorf("%s counts as %s: want %v", c.ran, c.needed, c.counts)
		}
	}
}
