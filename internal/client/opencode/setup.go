package opencode

import (
	"cmp"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"heed/internal/disk"
	"heed/internal/install"
	"heed/internal/problem"
)

//go:embed heed.js
var source string

const (
	projectPlugin = ".opencode/plugins/heed.js"
	// mark opens every version of the plugin.
	mark = "// heed's plugin for OpenCode."
)

func userDir(home string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "opencode")
}

func userPlugin(home string) string { return filepath.Join(userDir(home), "plugins", "heed.js") }

// Setup returns what init writes.
func (Client) Setup(p install.Place) install.Setup {
	return install.Setup{
		Files:  []install.File{{Path: p.Pick(projectPlugin, userPlugin(p.Home)), Registration: plugin{p.Program}}},
		Skills: p.SharedSkills(), UserDir: userDir(p.Home),
	}
}

// A plugin is a registration that is a whole file.
type plugin struct{ program string }

func (p plugin) text() string {
	gjson.SetEscapeHTML(false)
	return strings.Replace(source, `"HEED_COMMAND"`, string(gjson.AppendJSONString(nil, install.Command(p.program))), 1)
}

func isPlugin(file []byte) bool {
	return strings.HasPrefix(strings.TrimPrefix(string(file), "\ufeff"), mark)
}

// current allows for a checkout that turns line ends into CRLF.
func (p plugin) current(file []byte) bool {
	return strings.ReplaceAll(string(file), "\r\n", "\n") == p.text()
}

func (p plugin) Register(before []byte) ([]byte, error) {
	switch {
	case p.current(before):
		return before, nil
	case before != nil && !isPlugin(before):
		return nil, errors.New("this is not heed's plugin, and has the name that heed's needs")
	}
	return []byte(p.text()), nil
}

func (plugin) Unregister(before []byte) ([]byte, error) {
	if isPlugin(before) {
		return nil, nil
	}
	return before, nil
}

// Examine checks the plugin. The client needs no approval, and skips a broken one in silence.
func (Client) Examine(r *install.Report) {
	for _, path := range []string{userPlugin(r.Home), r.Abs(projectPlugin)} {
		text, _ := disk.Read(path, 1<<20)
		if !isPlugin([]byte(text)) {
			continue
		}
		r.Registered = true
		if (plugin{r.Program}).current([]byte(text)) {
			r.Pass("registered in " + r.NameOf(path))
		} else {
			r.Fail(problem.New(r.RunInit(), "%s was edited, or is from another version", r.NameOf(path)).AsMinor())
		}
	}
	if r.Registered {
		r.Command = install.Command(r.Program)
	}
}
