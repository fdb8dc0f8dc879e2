package doctor

import (
	"strings"
	"testing"

	"heed/internal/problem"
	"heed/internal/project/projecttest"
)

func TestEveryProblemHasItsPlaceAndAFix(t *testing.T) {
	o := projecttest.New(t, map[string]string{
		"memory/corrections.md": "- Use pnpm\n  - block: `Bash(npm *`\n",
		"memory/heed.toml":      "core_limt = 10\n",
		"CLAUDE.md":             "Rules:\n@memory/corrections.md\n",
	})
	var problems string
	for _, check := range Examine(o, nil, func(int, int) {}) {
		if check.Err == nil {
			continue
		}
		problems += check.Err.Error() + "\n"
		if problem.Hint(check.Err) == "" {
			t.Errorf("no fix for: %v", check.Err)
		}
	}
	wanted := []string{"not registered", "memory/corrections.md:2: ", "memory/heed.toml:1: ", "CLAUDE.md:2: "}
	for _, want := range wanted {
		if !strings.Contains(problems, want) {
			t.Errorf("%q is not among:\n%s", want, problems)
		}
	}
}
