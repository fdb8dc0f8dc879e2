package install

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"heed/internal/client/claude"
	"heed/pkg/guard"
)

// Timeouts, in seconds. The hook gives up by itself within two, so the first is
// only for a stalled machine. SessionEnd may run git commit and git push.
const (
	timeout           = 10
	sessionEndTimeout = 30
)

// A group is one element of an event's array in the settings.
type group struct {
	Matcher string `json:"matcher,omitempty"`
	Hooks   []hook `json:"hooks"`
}

type hook struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	Timeout int    `json:"timeout"`
}

func groupFor(event, name string) group {
	g := group{Hooks: []hook{{Type: "command", Command: Command(name), Timeout: timeout}}}
	switch event {
	case claude.PreToolUse:
		g.Matcher = allBut(guard.UnwatchedTools())
	case claude.PostToolUse, claude.PostToolUseFailure:
		g.Matcher = allBut(slices.Concat(guard.UnwatchedTools(), guard.ReadOnlyTools()))
	case claude.SessionEnd:
		g.Hooks[0].Timeout = sessionEndTimeout
	}
	return g
}

// allBut returns a matcher, in JavaScript's syntax, that names what to leave
// out, so that a tool which does not exist yet needs no new registration.
func allBut(tools []string) string { return "^(?!(" + strings.Join(tools, "|") + ")$)" }

// allowRules lists what an agent may run unasked; word is the binary's name.
func allowRules(word string) []string {
	var rules []string
	for _, command := range []string{"decide", "correct", "learn", "search", "show", "send"} {
		rules = append(rules, "Bash("+word+" "+command+" *)")
	}
	return rules
}

// keepKey holds, by path, what was in the file before heed and could be taken
// for heed's afterwards: an empty object or array, or an identical allow rule.
// Most files need none. It is in the file so that any clone can unregister.
const keepKey = "heedUninstallKeeps"

// wholeFile is the path of a file that held no setting.
const wholeFile = "file"

func rulePath(rule string) string { return "permissions.allow." + rule }

// Register returns settings with hooks and allow rules for the binary called
// name. Nil stands for a file that does not exist. Everything else in the file
// keeps its bytes, hand-written heed hooks included; a registration that is
// current is left alone, and any other is replaced.
func Register(settings []byte, name string) ([]byte, error) {
	d, err := parse(settings)
	if err != nil {
		return nil, err
	}
	if current(d.root(), name) {
		return settings, nil
	}
	if settings, err = Unregister(settings); err != nil {
		return nil, err
	}
	if d, err = parse(settings); err != nil {
		return nil, err
	}

	root, keep := d.root(), map[string]string{}
	if settings != nil && len(root.children()) == 0 {
		keep[wholeFile] = string(settings)
	}
	open := func(parent node, key string, empty hujson.ValueTrimmed) node {
		child := parent.member(key)
		if !child.exists() {
			child = parent.add(key, nil)
			child.value.Value = empty
		} else if len(child.children()) == 0 {
			keep[child.path] = string(child.raw())
		}
		return child
	}
	hooks := open(root, "hooks", new(hujson.Object))
	for _, event := range claude.Events() {
		open(hooks, event, new(hujson.Array)).add("", groupFor(event, name))
	}
	allow := open(open(root, "permissions", new(hujson.Object)), "allow", new(hujson.Array))
	for _, rule := range allowRules(quote(name)) {
		if holds(allow, rule) {
			keep[rulePath(rule)] = rule
		} else {
			allow.add("", rule)
		}
	}
	if len(keep) > 0 {
		root.add(keepKey, keep)
	}
	return d.bytes(), nil
}

// current reports whether the file holds what Register would add, and no other
// registration, in whatever order and layout.
func current(root node, name string) bool {
	if len(programs(root)) != len(claude.Events()) {
		return false
	}
	for _, event := range claude.Events() {
		wanted := func(n node) bool {
			var g group
			return json.Unmarshal(n.raw(), &g) == nil && reflect.DeepEqual(g, groupFor(event, name))
		}
		if !slices.ContainsFunc(root.member("hooks").member(event).children(), wanted) {
			return false
		}
	}
	allow := root.member("permissions").member("allow")
	return !slices.ContainsFunc(allowRules(quote(name)), func(rule string) bool { return !holds(allow, rule) })
}

func holds(array node, text string) bool {
	return slices.ContainsFunc(array.children(), func(n node) bool { return n.text() == text })
}

// programs returns the binary's name from each hook that Register wrote.
func programs(root node) []string {
	var words []string
	for _, event := range root.member("hooks").children() {
		for _, group := range event.children() {
			for _, hook := range group.member("hooks").children() {
				if word, ok := program(hook.member("command").text()); ok {
					words = append(words, word)
				}
			}
		}
	}
	return words
}

// Unregister returns settings without what [Register] put in, or nil if that
// was the whole file. With no edit in between, it restores every byte.
func Unregister(settings []byte) ([]byte, error) {
	d, err := parse(settings)
	if err != nil {
		return nil, err
	}
	root := d.root()
	var rules []string
	for _, word := range programs(root) {
		rules = append(rules, allowRules(word)...)
	}
	if len(rules) == 0 {
		return settings, nil
	}
	// A record that was damaged by hand costs at most an empty object.
	var keep map[string]string
	_ = json.Unmarshal(root.member(keepKey).raw(), &keep)

	// drain removes children, and reports whether n should go too.
	drain := func(n node, unwanted func(node) bool) bool {
		if !n.remove(unwanted) {
			return false
		}
		before, err := hujson.Parse([]byte(keep[n.path]))
		if err != nil || before.Value.Kind() != n.value.Value.Kind() || !isEmpty(keep[n.path]) {
			return true
		}
		n.value.Value = before.Value
		return false
	}
	ownHook := func(hook node) bool { _, ok := program(hook.member("command").text()); return ok }
	ownGroup := func(group node) bool { return group.member("hooks").remove(ownHook) }
	ownRule := func(rule node) bool {
		return slices.Contains(rules, rule.text()) && keep[rulePath(rule.text())] == ""
	}
	hooks, allow := root.member("hooks").value, root.member("permissions").member("allow").value
	emptied := root.remove(func(n node) bool {
		switch {
		case n.value == hooks:
			return drain(n, func(event node) bool { return drain(event, ownGroup) })
		case n.key == "permissions":
			return drain(n, func(list node) bool { return list.value == allow && drain(list, ownRule) })
		}
		return n.key == keepKey
	})
	if !emptied {
		return d.bytes(), nil
	}
	if before, ok := keep[wholeFile]; ok && isEmpty(before) {
		return []byte(before), nil
	}
	return nil, nil
}

// isEmpty reports whether text holds no setting. The record of what to keep
// may come from a clone, and must not bring in more than brackets.
func isEmpty(text string) bool {
	return slices.Contains([]string{"", "{}", "[]"}, strings.Join(strings.Fields(strings.TrimPrefix(text, bom)), ""))
}
