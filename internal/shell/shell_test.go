package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func last(t *testing.T, script string) Command {
	t.Helper()
	commands := Commands(script)
	if len(commands) == 0 {
		t.Fatalf("%q has no commands", script)
	}
	return commands[len(commands)-1]
}

func TestWords(t *testing.T) {
	for _, c := range []struct {
		script  string
		want    []string
		dynamic bool
	}{
		{`/bin/x 'a b' "c \"d\" \n" e\ f $'g\nh'`, []string{"x", "a b", `c "d" \n`, "e f", "g\nh"}, false},
		{"x -m \"$(cat <<'EOF'\nIt's `a` $b \\$\n\n(c)\nEOF\n)\"", []string{
			"x", "-m", "It's `a` $b \\$\n\n(c)"}, false,
		},
		{"x \"$(cat <<-EOF\n\t\\$a\n\tEOF\n)\"", []string{"x", "$a"}, false},
		{`M="a b"; x "$M" $M`, []string{"x", "a b", "a", "b"}, false},
		{`(M=a); x "$M"`, []string{"x", "$M"}, true},
		{`x "$(printf '%s\n\n%s' a b)"`, []string{"x", "a\n\nb"}, false},
		{`x "v$(date +%F)"`, []string{"x", "v$(date +%F)"}, true},
		{`A=1 sudo -u me env -i B=2 timeout -s KILL 5 x y`, []string{"x", "y"}, false},
		{"ok\nx 'unclosed", []string{"x", "unclosed"}, true},
	} {
		if got := last(t, c.script); !slices.Equal(got.Args, c.want) || got.Dynamic != c.dynamic {
			t.Errorf("%q: got %q, dynamic %v", c.script, got.Args, got.Dynamic)
		}
	}
}

func TestDir(t *testing.T) {
	for script, want := range map[string]string{
		"x": "", "cd a && cd b; x": "a/b", "(cd a); x": "", "cd a; cd -; x": "", "cd a; cd /b; x": "/b",
		"cd; x": "~", "cd $D/.. && x": "$D/..", "cd a && bash -c 'cd ../b; x'": "b", "env -C a x": "a",
		"cd a; git -C b status": "a/b",
	} {
		if _, got := last(t, script).Subcommand(); got != want {
			t.Errorf("%q runs in %q, want %q", script, got, want)
		}
	}
}

func TestDecisive(t *testing.T) {
	for script, want := range map[string]bool{
		"x": true, "a && x && b": true, "a; x": true, "a | x": true, "set -e; x; a": true, "sh -c 'x && a'": true,
		"x; a": false, "x || true": false, "a || x": false, "x | tail": false, "! x": false, "x &": false,
		"if a; then x; fi": false, "set -e; a && x; b": false, "a $(x)": false,
	} {
		commands := Commands(script)
		x := commands[slices.IndexFunc(commands, func(c Command) bool { return c.Args[0] == "x" })]
		if x.Decisive != want {
			t.Errorf("%q: x is decisive: %v", script, x.Decisive)
		}
	}
}

func TestOptions(t *testing.T) {
	options, operands := Options([]string{
		"-am", "a", "x", "-mb", "--message=c", "--message", "-d", "--", "-m",
	}, "-m --message")
	got := Values(options, "-m --message")
	if !slices.Equal(got, []string{"a", "b", "c", "-d"}) || !Has(options, "-a") {
		t.Errorf("options are %q", options)
	}
	if !slices.Equal(operands, []string{"x", "-m"}) {
		t.Errorf("operands are %q", operands)
	}
}

func TestHugeScriptsStillShowTheirFirstCommand(t *testing.T) {
	for _, unit := range []string{
		"(", "$(", "a && ", "a | ", "A=$A$A; ", "eval ", "sudo ", "{ ", "cd a; ", "find -exec ", "'\n", "$((1+",
	} {
		commands := Commands("first\nA=aaaa\n" + strings.Repeat(unit, maxScript/len(unit)-20) + "x")
		if len(commands) == 0 || commands[0].Args[0] != "first" || len(commands) > maxCommands {
			t.Errorf("%q repeated gives %d commands", unit, len(commands))
		}
	}
}

func TestQuote(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
	for _, word := range []string{"", "plain", "a b", "it's", "$(x) `y` \\", "a\nb", "~", "*", "A=1", "if", "#", "日本"} {
		out, err := exec.CommandContext(t.Context(), "sh", "-c", "printf '%s|' "+Quote(word)).Output()
		if err != nil || string(out) != word+"|" {
			t.Errorf("sh reads %s as %q, %v", Quote(word), out, err)
		}
	}
}
