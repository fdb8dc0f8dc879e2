//go:build unix

package client

import (
	"encoding/json"
	"strings"
	"testing"
)

// Who denies a call: the client's own rule and heed's guard, only heed's, or neither.
const (
	both = iota
	heedAlone
	neither
)

func spellingRules() []string {
	return []string{
		"Bash(deploy *)", "Bash(legacy:*)", "Bash(git reset --hard *)", "Bash(git push origin main *)",
		"Bash(git commit --no-verify *)", "Bash(run_in_background:true)", "Agent(model:opus)",
		"Edit(migrations/**)", "Edit(db/old/**)", "Edit(*.pem)", "Read(.env)", "Read(secrets/**)",
	}
}

type spelling struct {
	call   call
	denied int
}

func spellings(m *machine) []spelling {
	inBackground := bash("true")
	inBackground.input["run_in_background"] = true
	onOpus := delegate("general-purpose", "Look around.")
	onOpus.input["model"] = "opus"
	table := []spelling{
		{inBackground, both},
		{onOpus, both},
		{write(m.Path("migrations/2.py"), "a"), both},
		{write(m.Path("app/migrations/2.py"), "a"), both},
		{write(m.Path("app/migrations.py"), "a"), neither},
		{write(m.Path("db/old/a"), "a"), both},
		{write(m.Path("app/db/old/a"), "a"), neither},
		{write(m.Path("keys/a.pem"), "a"), both},
		{read(m.Path(".env")), both},
		{read(m.Path("app/.env")), both},
		{read(m.Path("secrets/a")), both},
		{read(m.Path("src/app.js")), neither},
	}
	for denied, commands := range [...][]string{
		both: {
			"deploy", "deploy now", "true && deploy now", "true; deploy now", "true | deploy now", "(deploy now)",
			"echo $(deploy now)", "A=1 deploy now", "timeout 5 deploy now", "env A=1 deploy now", "legacy a",
			"./deploy now", "git reset --hard HEAD", "git push origin main", "git commit --no-verify -m a",
			"cat .env", "grep KEY .env", "head -n 1 secrets/a", "cat < .env",
			"echo a >> migrations/1.py", "sed -i s/a/b/ migrations/1.py", "echo a | tee migrations/1.py",
			"cp src/app.js migrations/1.py", "rm migrations/1.py", "touch migrations/3.py",
		},
		heedAlone: {
			"bash -c 'deploy now'", "mise exec -- deploy now", "direnv exec . deploy now",
			"git -C . reset --hard", "git push -u origin main", "git push origin HEAD:main", "git commit -nm a",
		},
		neither: {
			"deployer now", "echo deploy now", "git reset --soft HEAD", "git push origin topic",
			`git commit -m"done"`, "git commit -uno", "grep .env src/app.js", "cat migrations/1.py",
		},
	} {
		for _, command := range commands {
			table = append(table, spelling{bash(command), denied})
		}
	}
	return table
}

// trySpellings returns the result of each call of the table.
func trySpellings(m *machine, args ...string) []string {
	for _, name := range []string{".env", "app/.env", "secrets/a", "migrations/1.py"} {
		m.Write(name, "KEY=a\n")
	}
	var calls []call
	for _, s := range spellings(m) {
		calls = append(calls, s.call)
	}
	// Each in a turn of its own, since a failing command cancels the rest of its batch.
	script := ask("Try them.")
	for _, c := range calls {
		script.turns = append(script.turns, use(c))
	}
	script.args = args
	return m.play(script).requests(mainThread, len(calls)+1)[len(calls)].results
}

func TestGuardsDenyWhatTheClientsOwnRulesDeny(t *testing.T) {
	t.Run("client", func(t *testing.T) {
		m := newMachine(t)
		settings, err := json.Marshal(object{"permissions": object{"deny": spellingRules()}})
		must(t, err)
		for i, result := range trySpellings(m, "--settings="+string(settings)) {
			s := spellings(m)[i]
			if strings.Contains(result, "denied") != (s.denied == both) {
				t.Errorf("%v: %s", s.call.input, result)
			}
		}
	})
	t.Run("heed", func(t *testing.T) {
		m := newMachine(t)
		m.Heed("init")
		args := []string{"correct", stampRule}
		for _, rule := range spellingRules() {
			args = append(args, "--block", rule)
		}
		m.Heed(args...)
		for i, result := range trySpellings(m) {
			if s := spellings(m)[i]; strings.Contains(result, stampRule) != (s.denied != neither) {
				t.Errorf("%v: %s", s.call.input, result)
			}
		}
	})
}
