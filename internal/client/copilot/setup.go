package copilot

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"

	"heed/internal/client/claude"
	"heed/internal/disk"
	"heed/internal/install"
	"heed/internal/problem"
)

func userDir(home string) string {
	return cmp.Or(os.Getenv("COPILOT_HOME"), filepath.Join(home, ".copilot"))
}

func userHooks(home string) string { return filepath.Join(userDir(home), "hooks", "heed.json") }

const (
	projectHooks = ".github/hooks/heed.json"
	trust        = "start `copilot` here once and trust the folder for good"
)

// Setup returns what init writes.
func (Client) Setup(p install.Place) install.Setup {
	setup := install.Setup{
		Files:  []install.File{{Path: p.Pick(projectHooks, userHooks(p.Home)), Registration: hooks(p.Program)}},
		Skills: p.SharedSkills(), UserDir: userDir(p.Home),
	}
	if !p.User {
		setup.Approval = trust + "; until then `copilot -p` skips the hooks in silence"
	}
	return setup
}

// hooks names the events as Claude Code does, which has the client send its fields and variables too.
func hooks(program string) install.Hooks {
	h := install.Hooks{Program: program}
	for _, name := range []string{
		"SessionStart", "UserPromptSubmit", "SubagentStart", "PreToolUse", "PostToolUse", "PostToolUseFailure",
		"PreCompact", "Stop",
	} {
		h.Groups = append(h.Groups, install.On(name, claude.Command(program), install.Timeout))
	}
	h.Groups = append(h.Groups, install.On("SessionEnd", claude.Command(program), install.EndTimeout))
	return h
}

// Examine checks the registration, and that the folder is trusted.
func (Client) Examine(r *install.Report) {
	h := hooks(r.Program)
	files := r.Read(h, userHooks(r.Home), r.Abs(projectHooks))
	if !r.Registered {
		examineBorrowed(r)
		return
	}
	r.Cover(h.Events(), files)
	if len(files[0].Found) == 0 && !trusted(r.Home, r.Launch) {
		r.Fail(untrusted())
	}
	r.Command = claude.Command(r.Program)
}

func untrusted() *problem.Problem {
	return problem.New(trust, "the folder is not trusted, so `copilot -p` skips the project's hooks in silence")
}

// examineBorrowed checks Claude Code's hooks, which the client runs too, for a person who has used it.
func examineBorrowed(r *install.Report) {
	const borrowed = claude.ProjectFile
	text, _ := disk.Read(r.Abs(borrowed), 1<<20)
	found := install.Find([]byte(text))
	if len(found) == 0 || !disk.Exists(userDir(r.Home)) {
		return
	}
	r.Registered = true
	if install.Earlier(found[0].Command) {
		const text = "no guard fires, since the hooks in %s are from an earlier version"
		r.Fail(problem.New("run `"+r.Program+" init`", text, borrowed))
	} else {
		r.Pass("runs the hooks in " + borrowed)
	}
	if !trusted(r.Home, r.Launch) {
		r.Fail(untrusted().AsMinor())
	}
}

func trusted(home, dir string) bool {
	holdsDir := func(folder gjson.Result) bool {
		_, inside := disk.Within(folder.Str, dir)
		return inside
	}
	for _, name := range []string{"config.json", "settings.json"} {
		text, _ := disk.Read(filepath.Join(userDir(home), name), 1<<20)
		folders := gjson.GetBytes(install.WithoutComments([]byte(text)), "trustedFolders")
		if slices.ContainsFunc(folders.Array(), holdsDir) {
			return true
		}
	}
	return os.Getenv("COPILOT_ALLOW_ALL") == "true"
}
