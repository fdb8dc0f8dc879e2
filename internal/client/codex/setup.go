package codex

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/BurntSushi/toml"

	"heed/internal/install"
	"heed/internal/problem"
	"heed/internal/shell"
	"heed/pkg/memory"
)

func userDir(home string) string {
	return cmp.Or(os.Getenv("CODEX_HOME"), filepath.Join(home, ".codex"))
}

func userHooks(home string) string { return filepath.Join(userDir(home), "hooks.json") }

const (
	projectHooks = ".codex/hooks.json"
	approve      = "start `codex` here once, trust the folder, and approve heed's hooks when it asks"
)

// Setup returns what init writes.
func (Client) Setup(p install.Place) install.Setup {
	return install.Setup{
		Files:  []install.File{{Path: p.Pick(projectHooks, userHooks(p.Home)), Registration: hooks(p.Program)}},
		Skills: p.SharedSkills(), UserDir: userDir(p.Home),
		Approval: approve + "; until then it skips them in silence",
	}
}

// hooks has no matchers, since the client's cannot name what to leave out.
func hooks(program string) install.Hooks {
	const (
		// contextLimit is in tokens. By default a long briefing loses its middle.
		contextLimit = 8000
		// endTimeout is the most that the client allows.
		endTimeout = 3
	)
	h := install.Hooks{Program: program}
	for _, name := range []string{"SessionStart", "UserPromptSubmit", "SubagentStart", "PreToolUse", "PostToolUse"} {
		g := install.On(name, inSh(install.Command(program)), install.Timeout)
		g.Hooks[0].ContextLimit = contextLimit
		h.Groups = append(h.Groups, g)
	}
	h.Groups = append(h.Groups,
		install.On("Stop", inSh(install.Command(program)), install.Timeout),
		install.On("SessionEnd", inSh(install.Command(program)), endTimeout))
	return h
}

// inSh wraps a command, because the client runs it in the account's shell, which may be fish.
func inSh(command string) string { return "exec /bin/sh -c " + shell.Quote(command) }

// A config is the part of the user's config.toml that records approvals.
type config struct {
	Projects map[string]struct {
		TrustLevel string `toml:"trust_level"`
	}
	Hooks struct {
		State map[string]struct {
			TrustedHash string `toml:"trusted_hash"`
			Enabled     *bool
		}
	}
}

// Examine checks the registration and its approval.
func (Client) Examine(r *install.Report) {
	h := hooks(r.Program)
	files := r.Read(h, userHooks(r.Home), r.Abs(projectHooks))
	if !r.Registered {
		return
	}
	r.Cover(h.Events(), files)
	var c config
	path := filepath.Join(userDir(r.Home), "config.toml")
	text, _ := memory.Outside(path).Text() // without it nothing is approved
	if _, err := toml.Decode(text, &c); err != nil {
		r.Fail(problem.In(path, "mend the file", err))
		return
	}
	user, project := files[0], files[1]
	trusted := cmp.Or(c.Projects[r.Checkout.Root].TrustLevel, c.Projects[r.Checkout.Main()].TrustLevel) == "trusted"
	waiting := slices.DeleteFunc(h.Events(), func(event string) bool {
		return c.approves(user, event) || trusted && c.approves(project, event)
	})
	if len(waiting) > 0 {
		const text = "Codex skips a hook in silence until it is approved, and these are not: %s"
		r.Fail(problem.New(approve, text, strings.Join(waiting, ", ")))
	} else {
		r.Pass("the hooks are approved")
	}
	r.Command = install.Command(r.Program)
}

// approves reports whether the person has approved a file's hook for an event, as it now stands.
func (c config) approves(file install.Settings, event string) bool {
	return slices.ContainsFunc(file.Found, func(f install.Found) bool {
		state := c.Hooks.State[fmt.Sprintf("%s:%s:%d:%d", file.Path, snakeCase(event), f.Group, f.Index)]
		return f.Event == event && state.TrustedHash == hash(f) && (state.Enabled == nil || *state.Enabled)
	})
}

// hash returns the client's fingerprint of a hook: its JSON, with the keys in order.
func hash(f install.Found) string {
	type hook struct {
		ContextLimit  int    `json:"additionalContextLimit,omitempty"`
		Async         bool   `json:"async"`
		Command       string `json:"command"`
		StatusMessage string `json:"statusMessage,omitempty"`
		Timeout       int    `json:"timeout"`
		Type          string `json:"type"`
	}
	identity := struct {
		Event   string  `json:"event_name"`
		Hooks   [1]hook `json:"hooks"`
		Matcher string  `json:"matcher,omitempty"`
	}{Event: snakeCase(f.Event), Hooks: [1]hook{{Timeout: 600}}, Matcher: f.Matcher}
	_ = json.Unmarshal([]byte(f.Hook.Raw), &identity.Hooks[0]) // the client rejects a hook of another shape
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(identity)
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(text.Bytes())))
}

func snakeCase(name string) string {
	var snake []rune
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake = append(snake, '_')
		}
		snake = append(snake, unicode.ToLower(r))
	}
	return string(snake)
}
