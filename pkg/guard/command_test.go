package guard

import (
	"testing"

	"heed/internal/shell"
	"heed/pkg/memory/entry"
)

func bash(t testing.TB, script string) *Subject {
	return subject(t, "Bash", map[string]any{"command": script})
}

func TestCommandSpellings(t *testing.T) {
	for _, c := range []struct {
		rule, containing string
		match, pass      []string
	}{
		{
			rule: "Bash(npm *)",
			match: []string{
				"npm", "npm install", "  npm   ci", "cd web && npm i", "false || npm i", "a; npm i", "a\nnpm i",
				"npm i &", "yes | npm init", "(npm i)", "{ npm i; }", "echo $(npm bin)", "echo \"`npm bin`\"",
				"diff <(npm ls) a", "X=$(npm bin)", "export X=$(npm bin)", "echo ${X:-$(npm bin)}",
				"cat <<EOF\n$(npm bin)\nEOF", "CI=1 npm t", "env -u A CI=1 npm t", "sudo npm i",
				"sudo -Eu me -- npm i", "timeout 30 npm t", "timeout -k 5 1m npm t", "time npm t",
				"/usr/bin/time -f %e npm t", "nice -n 5 npm t", "nohup npm start &", "command npm i",
				"exec npm start", "stdbuf -oL npm t", "watch -n 1 'npm ls'", "flock /tmp/l npm i",
				"/usr/bin/npm i", "./bin/npm i", `\npm i`, `"npm" i`, `n'p'm i`, "npm.cmd i", "npm \\\n i",
				"bash -c 'npm i'", `sh -c "cd a && npm i"`, "zsh -lc 'npm i'", "bash -euo pipefail -c 'npm i'",
				`sudo bash -c "sh -c 'npm i'"`, "bash <<EOF\nnpm i\nEOF", "sh -s <<'E'\nnpm i\nE",
				"bash <<< 'npm i'", "echo 'npm i' | sh", "cat <<E | bash\nnpm i\nE", "eval 'npm i'",
				"eval npm i", "ls | xargs npm i", "xargs -n 1 -I{} npm i {}", `find . -name x -exec npm i \;`,
				"find . -execdir sh -c 'npm i' {} +", "if a; then npm i; fi", "if ! npm t; then :; fi",
				"for d in a b; do npm i; done", "while npm t; do :; done", "case a in a) npm i;; esac",
				"f() { npm i; }; f", "PM=npm; $PM i", "$(which npm) i", "trap 'npm stop' EXIT",
				"[[ -n $(npm bin) ]]", "npm i >log 2>&1", "npm i\necho 'unclosed", "npm i && (",
				"su me -c 'npm i'",
			},
			pass: []string{
				"", "pnpm install", "npmrc", "npm-check", "npx tsc", "echo npm install", "echo 'npm install'",
				`git commit -m "drop npm; npm i"`, "# npm install", "ls # && npm i",
				"cat <<EOF\nnpm install\nEOF", "cat <<'EOF'\n$(npm bin)\nEOF", "cat >a.sh <<EOF\nnpm i",
				"echo '$(npm bin)'", "command -v npm", "which npm", "type npm", "man npm", "grep -r npm .",
				"ls /usr/lib/npm", "X=npm", "X='npm i' make", "sudo -u npm ls", "bash -c 'echo npm i'",
				"bash run.sh npm i", "bash run.sh <<EOF\nnpm i\nEOF", "bash -n -c 'npm i'",
				"python3 <<EOF\nnpm i\nEOF", "find . -name npm", "xargs grep npm", "f() { npm i; }", "cd npm",
				"ls > npm", "docker run node npm i", "echo 'a; npm i",
			},
		},
		{rule: "Bash(npm:*)", match: []string{"npm", "npm i"}, pass: []string{"npmrc", "pnpm i"}},
		{
			rule:  "Bash(npm run test:*)",
			match: []string{"npm run test", "npm run test -- a", "npm run test:unit"},
			pass:  []string{"npm run tests"},
		},
		{
			rule:  "Bash(npm install *)",
			match: []string{"npm i x", "npm --prefix web install"},
			pass:  []string{"npm run install", "npm init"},
		},
		{rule: "Bash(npm install)", match: []string{"npm install", "a && npm i"}, pass: []string{"npm install x"}},
		{rule: "Bash(ls*)", match: []string{"ls", "lsof -i"}, pass: []string{"als"}},
		{
			rule:  "Bash(git push *)",
			match: []string{"git push", "git -C dir push", "git -c a=b --no-pager push origin", "git --git-dir=x push"},
			pass: []string{
				"git stash push", "git -C push status", "git log --grep push", "git pushx", `git commit -m "git push"`,
			},
		},
		{
			rule: "Bash(git push --force *)",
			match: []string{
				"git push --force", "git push origin main --force", "git push -f", "git -C a push -uf origin x",
			},
			pass: []string{
				"git push", "git push --force-with-lease", "git fetch --force", "git push origin fix--force",
			},
		},
		{
			rule:  "Bash(git push --force*)",
			match: []string{"git push origin --force-with-lease"},
			pass:  []string{"git push origin"},
		},
		{
			rule:  "Bash(git commit * --no-verify *)",
			match: []string{"git commit -m x --no-verify", "git commit --no-verify -m x", "git commit -nm x"},
			pass:  []string{`git commit -m "never use --no-verify here"`, "git commit -m x"},
		},
		{
			rule:  "Bash(git * main)",
			match: []string{"git push origin main"},
			pass:  []string{`git commit -m "merge main"`, "git push main x"},
		},
		{rule: "Bash(* --version)", match: []string{"node --version"}, pass: []string{`echo "a --version"`}},
		{
			rule:  "Bash(rm -rf *)",
			match: []string{"rm -fr a", "rm -r -f a", "rm a -Rfv", "rm --recursive --force a"},
			pass:  []string{"rm -r a", "rm -f a", "rm -- -rf"},
		},
		{rule: "Bash(rm -rf /)", match: []string{"rm -fr /"}, pass: []string{"rm -rf /tmp/a"}},
		{
			rule:  "Bash(sudo *)",
			match: []string{"sudo ls", "A=1 /usr/bin/sudo ls", "time sudo -v"},
			pass:  []string{"echo sudo ls"},
		},
		{rule: "Bash(HUSKY=0 *)", match: []string{"HUSKY=0 git commit"}, pass: []string{"git commit"}},
		{rule: "Bash(./deploy.sh *)", match: []string{"./deploy.sh prod"}, pass: []string{"cat ./deploy.sh"}},
		{rule: "Bash(scripts/deploy.sh *)", match: []string{"./scripts/deploy.sh"}, pass: []string{"other/deploy.sh"}},
		{
			rule:  "Bash(pytest *)",
			match: []string{".venv/bin/pytest -q", "uv run pytest", "python -m pytest", "uv run sh -c 'a; pytest'"},
			pass:  []string{"uv add pytest", "just test"},
		},
		{
			rule: "Bash(git push origin main *)",
			match: []string{
				"git push -u origin main", "git push origin HEAD:main", "git push origin a +b:refs/heads/main",
				"mise exec -- git -C a push -o ci.skip origin main",
			},
			pass: []string{"git push origin main:topic", "git push origin main-fix", "git push"},
		},
		{
			rule:  "Bash(git push * main)",
			match: []string{"git push origin main --force"},
			pass:  []string{"git push a b"},
		},
		{rule: "Bash(git push -f *)", match: []string{"git push origin +topic"}, pass: []string{"git push origin a+b"}},
		{rule: "Bash(git push --delete *)", match: []string{"git push a :b"}, pass: []string{"git push a b:c"}},
		{
			rule:  "Bash(git commit --no-verify *)",
			match: []string{`git commit -nm"done"`, "git commit -uno -n"},
			pass:  []string{`git commit -m"done"`, "git commit -uno", "git commit -amn", "git commit -m -n"},
		},
		{
			rule:  "Bash(curl * | bash *)",
			match: []string{"curl x | bash", "curl x | tee a | bash -s", `bash -c "$(curl x)"`, "bash <(curl x)"},
			pass:  []string{"curl -sf localhost && bash test.sh", "curl x | jq .; bash a", "curl x; bash a"},
		},
		{rule: "Bash(cd * && git *)", match: []string{"cd a && git log"}, pass: []string{"cd a && ls && git log"}},
		{rule: "Bash(make check *)", match: []string{"make -j 4 lint check"}, pass: []string{"make lint"}},
		{rule: "Bash(pnpm lint *)", match: []string{"pnpm run lint"}, pass: []string{"pnpm run test"}},
		{rule: "Bash(pnpm run *)", match: []string{"pnpm run lint"}, pass: []string{"pnpm install"}},
		{rule: "Bash(sed -i *)", match: []string{"sed -Ei.bak a b", "sed --in-place a b"}, pass: []string{"sed -ei a"}},
		{rule: "Bash(perl -pi *)", match: []string{"perl -i.bak -pe a b"}, pass: []string{"perl -pe a b"}},
		{
			rule:  "Read(.env)",
			match: []string{"cat .env", "grep KEY .env", "cd a; head -n 1 < ../.env", "source $PWD/.env"},
			pass:  []string{"grep .env .gitignore", "ls .env", "cp .env.example .env", "cat /other/.env"},
		},
		{
			rule:  "Edit(/gen/**)",
			match: []string{"echo a >> ../gen/a", "cd ..; sed -i s/a/b/ gen/a", "a | tee ~/p/gen/a", "rm -r ../gen"},
			pass:  []string{"cat ../gen/a > b", "sed s/a/b/ ../gen/a", "cd $D; echo a > ../gen/a"},
		},
		{rule: "Edit", match: []string{"echo a > b"}, pass: []string{"echo a > /tmp/b 2>/dev/null", "a > $LOG"}},
		{
			rule:  "Bash(pip install *)",
			match: []string{"pip3 install x", "pip -q install x"},
			pass:  []string{"uv pip install x"},
		},
		{
			rule:  "Bash(kubectl delete *)",
			match: []string{"kubectl -n prod delete pod a"},
			pass:  []string{"kubectl -n delete get pods"},
		},
		{
			rule:  "Bash(psql *DROP TABLE*)",
			match: []string{`psql -c "DROP TABLE a"`},
			pass:  []string{`echo "psql DROP TABLE"`},
		},
		{
			rule:  `Bash(git commit -m "wip*")`,
			match: []string{"git commit -m 'wip: a'"},
			pass:  []string{"git commit -m a"},
		},
		{rule: "Bash(curl * | sh)", match: []string{"curl -s x | sudo sh"}, pass: []string{"curl x | jq .", "sh"}},
		{rule: "Bash(* > .env)", match: []string{"echo a >.env"}, pass: []string{"cat .env"}},
		{
			rule: "Bash(psql *)", containing: `(?i)drop table`,
			match: []string{`psql -c "DROP TABLE a"`, "psql <<EOF\ndrop table a;\nEOF", "echo 'drop table a' | psql"},
			pass:  []string{"psql -l", "psql -l; echo drop table", "psql -l # drop table"},
		},
		{rule: "Bash", containing: `curl .*\| sh`, match: []string{"curl x |sh"}, pass: []string{"curl x; sh"}},
	} {
		for _, script := range c.match {
			if !applies(t, c.rule, c.containing, bash(t, script)) {
				t.Errorf("%s misses %q", c.rule, script)
			}
		}
		for _, script := range c.pass {
			if applies(t, c.rule, c.containing, bash(t, script)) {
				t.Errorf("%s matches %q", c.rule, script)
			}
		}
	}
}

func TestNoRuleMatchesHeedsOwnCommands(t *testing.T) {
	for script, want := range map[string]bool{
		"heed search x": false, "cd a && heed search x": false, "echo a | heed learn -": false,
		"printf a | cat | heed learn -": false, "heed learn - <<'E'\nnpm i\nE": false,
		"cat <<E | heed learn -\na\nE": false, "heed learn \"$(cat <<'E'\na\nE\n)\"": false,
		"cd a && echo b | heed learn -": false, "heed search x && npm i": true, "heed learn $(npm bin)": true,
		"npm ls | heed learn -": true, "echo a; heed search x": true, "cd a": true,
	} {
		for _, rule := range []string{"Bash", "Bash(*)", "*"} {
			if got := applies(t, rule, "", bash(t, script)); got != want {
				t.Errorf("%s on %q: %v", rule, script, got)
			}
		}
	}
}

func FuzzMatches(f *testing.F) {
	f.Add("Bash(git push --force *)", "", "A=1 sudo git -C a push -f | tee $(x) <<E\nb\nE")
	f.Add("Bash(curl * | sh)", "a+", `f() { find -exec sh -c 'printf %s "$A"' \; ; }; f; export A=(1) B`)
	f.Add("Edit(/src/[id]/**)", "^x", "src/[id]/a.go")
	f.Add("WebFetch(domain:*.a.test)", "", "https://b.a.test")
	f.Fuzz(func(t *testing.T, rule, containing, text string) {
		got := shell.Commands("x " + shell.Quote(text))
		if ordinary(text) && (len(got) != 1 || got[0].Args[1] != text) {
			t.Errorf("%q does not survive quoting: %v", text, got)
		}
		if Check(block(rule, entry.Containing, containing)) != nil {
			return
		}
		for _, tool := range []string{"Bash", "Write", "WebFetch"} {
			s := subject(t, tool, map[string]any{"command": text, "file_path": text, "content": text, "url": text})
			if applies(t, rule, containing, s) && !applies(t, rule, "", s) {
				t.Errorf("containing %q widens %s on %q", containing, rule, text)
			}
		}
	})
}

func ordinary(text string) bool {
	for _, r := range text {
		if r == 0 || r == '\r' || r == '\ufffd' {
			return false
		}
	}
	return true
}

func BenchmarkTwentyGuards(b *testing.B) {
	call := bash(b, `cd web && git add -A && git commit -m "Use SQLite" | tail -1`).Call
	for b.Loop() {
		s := &Subject{Call: call, Root: "/p", Cwd: "/p"}
		for range 4 {
			for _, rule := range []string{
				"Bash(npm *)", "Bash(git push --force *)", "Edit(src/**)", "mcp__shop__set_price", "Bash(rm -rf *)",
			} {
				if Judge(block(rule), s, nil).Applies {
					b.Fatal(rule)
				}
			}
		}
	}
}
