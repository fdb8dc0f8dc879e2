package install

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const checkout = "../.."

func TestNoticesNameEveryLinkedModule(t *testing.T) {
	notices, err := os.ReadFile(filepath.Join(checkout, "NOTICES.md"))
	must(t, err)
	var modules []string
	for _, system := range []string{"linux", "darwin", "windows"} {
		// With -e, a module that only another system needs may be missing offline.
		const format = "{{with .Module}}{{if not .Main}}{{.Path}}{{end}}{{end}}"
		list := exec.Command("go", "list", "-e", "-deps", "-f", format, "heed/cmd/hook")
		list.Env = append(os.Environ(), "GOOS="+system, "CGO_ENABLED=0", "GOPROXY=off")
		output, err := list.Output()
		must(t, err)
		modules = append(modules, strings.Fields(string(output))...)
	}
	if len(modules) == 0 {
		t.Fatal("go list found no module in the binary")
	}
	slices.Sort(modules)
	for _, module := range slices.Compact(modules) {
		if !strings.Contains(string(notices), "`"+module+"`") {
			t.Errorf("NOTICES.md does not name %s, which the binary links", module)
		}
	}
}
