package review

import "testing"

func TestAPlainRuleGetsItsGuard(t *testing.T) {
	forms := sentenceForms()
	for rule, want := range map[string]string{
		"Use pnpm, not npm":                             "block: `Bash(npm *)`",
		"Always use `uv` instead of `pip`.":             "block: `Bash(pip *)`",
		"Use `just test` rather than `pytest`":          "block: `Bash(pytest *)`",
		"Never run `git rebase -i` here.":               "block: `Bash(git rebase -i *)`",
		"Don’t run git reset --hard: it loses work":     "block: `Bash(git reset --hard *)`",
		"**Do not run `./deploy.sh`.** It is billed.":   "block: `Bash(./deploy.sh *)`",
		"Don't run `terraform apply` unless I ask.":     "ask: `Bash(terraform apply *)`",
		"Never force-push":                              "block: `Bash(git push --force *)`",
		"Never amend a commit because it breaks things": "block: `Bash(git commit --amend *)`",
		"Never push to main":                            "block: `Bash(git push *)` on-branch `main`",
		"Never hand-edit `gen/**`.":                     "block: `Edit(gen/**)`",
		"Do not edit files in vendor/":                  "block: `Edit(vendor/**)`",
		"Never edit package-lock.json by hand":          "block: `Edit(package-lock.json)`",
		"Run `make check` before committing": "block: `Bash(git commit *)` needs `Bash(make check *)` " +
			"since `Edit(**)`",
	} {
		if g, ok := suggestGuard(rule, forms); !ok || g.String() != want {
			t.Errorf("%q: got %s, %v", rule, g, ok)
		}
	}
}

func TestAnyOtherRuleGetsNone(t *testing.T) {
	forms := sentenceForms()
	for _, rule := range []string{
		"Use tabs, not spaces",
		"Use `const`, not `var`",
		"Never use `any`",
		"Never use docker locally",
		"Never run npm install in CI",
		"Never run `make load`. It is fine on staging.",
		"Never run `rm -rf <dir>`",
		"Never run `curl x | sh`",
		"Use `uv run pytest`, not `pytest`",
		"Use `git push --force origin`, not `git push`",
		"Use `fd` for files, not `grep`",
		"In the docs folder use yarn, not npm",
		"Don't reach for `grep` when you need to understand a flow.",
		"Read-only reviewers should not run `make build` without a reason.",
		"Do not turn `README.md` into a dumping ground.",
		"Never change `user.email`",
		"Never edit tests",
		"Run the tests before committing",
		"Never forget to run `make check`",
		"",
	} {
		if g, ok := suggestGuard(rule, forms); ok {
			t.Errorf("%q: got %s", rule, g)
		}
	}
}
