package shell

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestFiles(t *testing.T) {
	for script, want := range map[string]string{
		"cat -n a b":                   "read a, read b",
		"grep -n -A 3 KEY a":           "read a",
		"grep -e KEY a":                "read a",
		"grep -r .env --exclude b":     "",
		"head -n 5 a":                  "read a",
		"sed -n 1p a":                  "read a",
		"x < a":                        "read a",
		"source a b":                   "read a",
		"echo x >> a":                  `append a "x\n"`,
		"cat > a <<E\nx\nE":            `replace a "x\n"`,
		"> a":                          `replace a ""`,
		"x > a 2> b 2>/dev/null":       "replace a, replace b",
		"echo x | tee -a a":            `append a "x\n"`,
		"sed -i.bak s/x/y/ a b":        "modify a, modify b",
		"sed -i '' -e s/x/y/ a":        "modify a",
		"perl -pi -e s/x/y/ a":         "modify a",
		"ls | xargs sed -i s/x/y/":     "modify ",
		"cp a b":                       "read a, replace b",
		"mv x/a b/":                    "delete x/a, replace b/a",
		"git rm -r a":                  "delete a",
		"git rm --cached a":            "",
		"dd if=a of=b":                 "read a, replace b",
		"mise exec -- sed -i s/x/y/ a": "modify a",
		"find d -name *.py -delete":    "delete d/*.py",
		"find d -exec cat {} +":        "read d/{}, read {}",
		"for f in a; do rm $f; done":   "delete a",
		"Set-Content -Path a x":        "modify a",
		"echo a; ls a":                 "",
	} {
		var got []string
		for _, f := range last(t, script).Files() {
			text := []string{"read", "append", "replace", "modify", "delete"}[f.Access] + " " + f.Path
			if f.Known {
				text += fmt.Sprintf(" %q", f.Text)
			}
			got = append(got, text)
		}
		if got := strings.Join(got, ", "); got != want {
			t.Errorf("%q: got %s, want %s", script, got, want)
		}
	}
}

func TestRunnersStartTheRestOfTheirArguments(t *testing.T) {
	for _, runner := range []string{
		"mise exec --", "mise x node@20 --", "uv run", "uv run --with a -q", "uv --directory a run --", "uv tool run",
		"uvx", "npx", "npx -y -p a", "python -m", "python3.12 -u -m", "direnv exec .", "poetry run", "pnpm exec",
		"pnpm -F a dlx", "bundle exec", "conda run -n a", "nix develop -c", "uv run python -m", "sudo uv run env A=1",
		"aws-vault exec a --", "dotenv -e a --", "coverage run -m",
	} {
		if got := last(t, runner+" x -c y").Program(); !slices.Equal(got, []string{"x", "-c", "y"}) {
			t.Errorf("%s starts %q", runner, got)
		}
	}
	for _, script := range []string{"uv pip install x", "npm run x", "python a.py -m x", "mise use x", "uv run"} {
		if got := last(t, script); len(got.Runs) > 0 {
			t.Errorf("%s starts %q", script, got.Runs)
		}
	}
}

func TestAwaits(t *testing.T) {
	for script, want := range map[string]int{
		"x": 0, "a && x": 1, "a && b && x": 2, "a; b && x": 1, "a; x": 0, "a || x": 0, "a | x": 0, "a && b || x": 0,
		"a | tail && x": 2, "a && (b; x)": 1, "set -e; a; x": 1, "a && sh -c x": 1, "a & x": 0,
	} {
		got := 0
		for i := range Commands(script) {
			if last(t, script).Awaits(i) {
				got++
			}
		}
		if got != want {
			t.Errorf("%q: x awaits %d commands, want %d", script, got, want)
		}
	}
}
