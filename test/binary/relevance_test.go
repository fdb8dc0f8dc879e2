//go:build unix

package binary

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heed/test/rig"
)

func TestRelevance(t *testing.T) {
	t.Parallel()
	var wanted, recalled, unrelated, silent, lines int
	for _, name := range []string{"coding", "business", "tiny"} {
		p := openProject(t)
		must(t, os.CopyFS(p.Dir, os.DirFS(filepath.Join(rig.Checkout, "testdata/relevance", name))))
		must(t, fillInDates(p.Path("memory")))
		for i, line := range strings.Split(strings.TrimSpace(p.Read("prompts.txt")), "\n") {
			prompt, want, related := strings.Cut(line, " => ")
			got := p.prompt(fmt.Sprint(i), prompt).context()
			if related {
				wanted, lines = wanted+1, lines+strings.Count(got, "\n- ")
			} else {
				unrelated++
			}
			switch {
			case related && strings.Contains(got, want):
				recalled++
			case !related && !strings.Contains(got, "\n- "): // a hint is no entry
				silent++
			default:
				t.Logf("%s: %q got %q", name, prompt, got)
			}
		}
	}
	t.Logf("recalled %d of %d, with %.1f entries a prompt; silent on %d of %d",
		recalled, wanted, float64(lines)/float64(wanted), silent, unrelated)
	if 100*recalled < 85*wanted || 100*silent < 90*unrelated || lines > 3*wanted {
		t.Error("want 85% recalled, with at most 3 entries a prompt, and 90% silence")
	}
}
