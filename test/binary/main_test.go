//go:build unix

package binary

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"heed/test/rig"
)

var must, has, hasOnce, lacks = rig.Must, rig.Has, rig.HasOnce, rig.Lacks

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "heed-build-")
	if err == nil {
		binary, err = rig.Build(dir)
	}
	if err == nil {
		err = os.Chmod(dir, 0o755) // some tests run it as another user
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// noon is a time zone in which it is now about midday, so that no test runs past midnight.
var noon = time.FixedZone(fmt.Sprintf("Etc/GMT%+d", time.Now().UTC().Hour()-12), (12-time.Now().UTC().Hour())*3600)

func daysAgo(n int) string { return time.Now().In(noon).AddDate(0, 0, -n).Format(time.DateOnly) }

func environment(home string) []string {
	git, _ := exec.LookPath("git")
	return []string{
		"HOME=" + home, "PATH=" + filepath.Dir(binary) + ":" + filepath.Dir(git) + ":/usr/bin:/bin",
		"TZ=" + noon.String(), "GIT_CONFIG_NOSYSTEM=1", "LANG=C.UTF-8",
	}
}

type project struct{ rig.Project }

// newProject returns an empty repository.
func newProject(t *testing.T) *project {
	t.Parallel()
	return openProject(t)
}

func openProject(t *testing.T) *project {
	rig.WatchSource()
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	dir, home := filepath.Join(root, "project"), filepath.Join(root, "home")
	p := &project{rig.Project{T: t, Dir: dir, Home: home, Binary: binary}}
	p.Env = environment(p.Home)
	must(t, os.Mkdir(p.Dir, 0o755))
	must(t, os.Mkdir(p.Home, 0o755))
	p.InitGit()
	return p
}

// with returns the project with more variables.
func (p *project) with(variables ...string) *project {
	other := *p
	other.Env = slices.Concat(p.Env, variables)
	return &other
}

type object = map[string]any

type reply struct {
	HookSpecificOutput struct{ HookEventName, AdditionalContext, PermissionDecision, PermissionDecisionReason string }
	SystemMessage      string
	Decision, Reason   string
}

func (r reply) context() string { return r.HookSpecificOutput.AdditionalContext }

func encode(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

// answer runs the hook and holds it to the protocol: status 0, nothing on
// stderr, and nothing or one JSON object on stdout.
func answer(hook *exec.Cmd) (r reply, err error) {
	var stderr bytes.Buffer
	hook.Stderr = &stderr
	out, err := hook.Output()
	switch {
	case err != nil || stderr.Len() > 0:
		return r, fmt.Errorf("the hook failed (%w): %.2000s", err, &stderr)
	case len(out) == 0:
		return r, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(out))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&r)
	allows := r.HookSpecificOutput.PermissionDecision == "allow"
	if err != nil || decoder.More() || strings.Contains(r.SystemMessage, "\n") || allows {
		return r, fmt.Errorf("the hook's reply is not as the client takes it (%w): %s", err, out)
	}
	return r, nil
}

func (p *project) hookCommand(stdin string, args ...string) *exec.Cmd {
	hook := p.Command(binary, args...)
	hook.Stdin = strings.NewReader(stdin)
	return hook
}

func (p *project) feed(stdin string, args ...string) reply {
	p.T.Helper()
	r, err := answer(p.hookCommand(stdin, args...))
	if err != nil {
		p.T.Error(err)
	}
	return r
}

func (p *project) event(name, session string, fields object) string {
	fields["hook_event_name"], fields["session_id"], fields["cwd"] = name, session, p.Dir
	return encode(fields)
}

func (p *project) hook(name, session string, fields object) reply {
	p.T.Helper()
	return p.feed(p.event(name, session, fields))
}

func (p *project) start(session string) reply {
	p.T.Helper()
	return p.hook("SessionStart", session, object{"source": "startup"})
}

func (p *project) prompt(session, text string) reply {
	p.T.Helper()
	return p.hook("UserPromptSubmit", session, object{"prompt": text})
}

// decision returns a Stop event that logs one decision.
func (p *project) decision(session, text string) string {
	return p.event("Stop", session, object{"last_assistant_message": "Decision: " + text})
}

// allText returns the text of every file under a folder.
func allText(t *testing.T, dir string) string {
	var text strings.Builder
	must(t, filepath.WalkDir(dir, func(path string, item os.DirEntry, err error) error {
		if err == nil && item.Type().IsRegular() {
			data, _ := os.ReadFile(path)
			text.WriteString(strings.TrimPrefix(path, dir) + "\n" + string(data) + "\n")
		}
		return err
	}))
	return text.String()
}
