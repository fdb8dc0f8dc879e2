package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/install"
	"heed/internal/problem"
	"heed/internal/project"
	"heed/internal/shell"
	"heed/pkg/memory"
)

// supplanted reports whether this is the plugin's copy of a hook that the
// client also runs from settings.
func supplanted(p *project.Project) bool {
	if os.Getenv("CLAUDE_PLUGIN_ROOT") == "" {
		return false
	}
	launch := cmp.Or(p.Client.Launch(), p.Launch)
	return slices.ContainsFunc(install.Loaded(p.Home, launch, git.Find(launch)), func(path string) bool {
		text, _ := disk.Read(path, memory.MaxFileSize)
		return install.Registered([]byte(text))
	})
}

// exportEnvironment lets the agent's commands find heed, and this memory.
func exportEnvironment(p *project.Project) error {
	file := os.Getenv("CLAUDE_ENV_FILE")
	if file == "" {
		return nil
	}
	lines := "export " + project.LaunchVariable + "=" + shell.Quote(p.Launch) + "\n"
	if p.Dir != "" {
		lines += "export HEED_DIR=" + shell.Quote(p.NamedDir()) + "\n"
	}
	if p.Name() != "" {
		lines += "export HEED_AGENT=" + shell.Quote(p.Name()) + "\n"
	}
	program, _ := os.Executable()
	if filepath.IsAbs(os.Args[0]) { // it may be a link, whose name is the one in use
		program = os.Args[0]
	}
	if dir := filepath.Dir(program); !slices.Contains(filepath.SplitList(os.Getenv("PATH")), dir) {
		lines += `export PATH="$PATH":` + shell.Quote(dir) + "\n"
	}
	old, _ := disk.Read(file, 1<<20)
	if strings.HasSuffix(old, lines) {
		return nil
	}
	if old != "" && !strings.HasSuffix(old, "\n") {
		lines = "\n" + lines
	}
	if err := disk.Append(file, lines); err != nil {
		return problem.In(file, "the agent's commands may not find heed or its memory", err)
	}
	return nil
}
