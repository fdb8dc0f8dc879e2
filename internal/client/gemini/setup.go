package gemini

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
	"heed/internal/install"
	"heed/internal/problem"
)

func userDir(home string) string {
	return filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini")
}

func userSettings(home string) string { return filepath.Join(userDir(home), "settings.json") }

const (
	projectSettings = ".gemini/settings.json"
	trust           = "start `gemini` here once and trust the folder"
)

// Setup returns what init writes.
func (Client) Setup(p install.Place) install.Setup {
	return install.Setup{
		Files:  []install.File{{Path: p.Pick(projectSettings, userSettings(p.Home)), Registration: hooks(p.Program)}},
		Skills: p.SharedSkills(), UserDir: userDir(p.Home), Approval: trust,
	}
}

func hooks(program string) install.Hooks {
	const second = 1000
	command := unexpanded(install.Command(program))
	h := install.Hooks{Program: program, Comments: true}
	for _, name := range strings.Fields("SessionStart BeforeAgent BeforeTool AfterTool PreCompress AfterAgent") {
		h.Groups = append(h.Groups, install.On(name, command, install.Timeout*second))
	}
	h.Groups = append(h.Groups, install.On("SessionEnd", command, install.EndTimeout*second))
	return h
}

// unexpanded spells each $NAME as ${NAME-}. The client pastes the values of
// variables into its settings as text, so a folder's name would become shell code.
func unexpanded(command string) string {
	return regexp.MustCompile(`\$(\w+)`).ReplaceAllString(command, `$${$1-}`)
}

// Examine checks the registration, and that the folder is trusted.
func (Client) Examine(r *install.Report) {
	h := hooks(r.Program)
	files := r.Read(h, slices.Compact([]string{userSettings(r.Home), filepath.Join(r.Launch, projectSettings)})...)
	if !r.Registered {
		if r.Read(h, r.Abs(projectSettings)); r.Registered {
			const text = "Gemini CLI skips the root's %s when it is launched in this subdirectory"
			r.Fail(problem.New("launch in "+r.Checkout.Root+", or run `"+r.Init+" --user`", text, projectSettings))
		}
		return
	}
	r.Cover(h.Events(), files)
	for _, f := range files {
		if f.JSON.Get("hooksConfig.enabled").Type == gjson.False {
			r.Fail(problem.At(f.Name, 0, "remove that setting", "hooksConfig.enabled switches all hooks off"))
		}
	}
	if files[0].JSON.Get("security.folderTrust.enabled").Type != gjson.False && !trusted(r.Home, r.Launch) {
		r.Fail(problem.New(trust, "the folder is not trusted, so Gemini CLI does not run the hooks"))
	}
	r.Command = install.Command(r.Program)
}

// trusted goes by the longest rule that covers dir.
func trusted(home, dir string) bool {
	text, _ := disk.Read(filepath.Join(userDir(home), "trustedFolders.json"), 1<<20)
	longest, verdict := 0, ""
	for path, level := range gjson.ParseBytes(install.WithoutComments([]byte(text))).ForEach {
		folder := path.Str
		if level.Str == "TRUST_PARENT" {
			folder = filepath.Dir(folder)
		}
		if _, inside := disk.Within(folder, dir); inside && len(path.Str) > longest {
			longest, verdict = len(path.Str), level.Str
		}
	}
	return strings.HasPrefix(verdict, "TRUST_") || os.Getenv("GEMINI_CLI_TRUST_WORKSPACE") == "true"
}
