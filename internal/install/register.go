package install

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"heed/internal/shell"
)

// Hooks is a registration in a JSON settings file. Most clients nest hooks
// alike: by event, then in groups.
type Hooks struct {
	// Program is the name of the binary.
	Program string
	Groups  []Group
	// Allow, if set, returns the rules for permissions.allow, given the
	// binary's name as a shell word.
	Allow func(word string) []string
	// Comments is set if the client allows them in the file.
	Comments bool
}

// A Group is one element of an event's array.
type Group struct {
	Event   string `json:"-"`
	Matcher string `json:"matcher,omitempty"`
	Hooks   []Hook `json:"hooks"`
}

// A Hook is one command.
type Hook struct {
	Type    string `json:"type"`
	Command string `json:"command"`
	// Timeout is in the client's own unit.
	Timeout int `json:"timeout"`
	// ContextLimit raises the client's limit on what the hook may tell the model.
	ContextLimit int `json:"additionalContextLimit,omitempty"`
}

// Timeouts, in seconds. The hook gives up by itself within two, so the first is
// only for a stalled machine. The end of a session may run git commit and git push.
const (
	Timeout    = 10
	EndTimeout = 30
)

// On returns the group that runs a command at an event.
func On(event, command string, timeout int) Group {
	return Group{Event: event, Hooks: []Hook{{Type: "command", Command: command, Timeout: timeout}}}
}

func (h Hooks) rules(word string) []string {
	if h.Allow == nil {
		return nil
	}
	return h.Allow(word)
}

// keepKey holds, by path, what was in the file before heed and could be taken
// for heed's afterwards: an empty object or array, or an identical allow rule.
// Most files need none. It is in the file so that any clone can unregister.
const keepKey = "heedUninstallKeeps"

// wholeFile is the path of a file that held no setting.
const wholeFile = "file"

func rulePath(rule string) string { return "permissions.allow." + rule }

// Register returns settings with the hooks and the allow rules in them.
// Nil stands for a file that does not exist. Everything else in the file
// keeps its bytes, hand-written heed hooks included; a registration that is
// current is left alone, and any other is replaced.
func (h Hooks) Register(settings []byte) ([]byte, error) {
	d, err := h.parse(settings)
	if err != nil {
		return nil, err
	}
	if h.current(d.root()) {
		return settings, nil
	}
	settings, err = h.Unregister(settings)
	if err != nil {
		return nil, err
	}
	d, err = h.parse(settings)
	if err != nil {
		return nil, err
	}

	root, keep := d.root(), map[string]string{}
	if settings != nil && isEmpty(string(settings)) {
		keep[wholeFile] = string(settings)
	}
	open := func(parent node, key string, empty hujson.ValueTrimmed) node {
		child := parent.member(key)
		if !child.exists() {
			child = parent.add(key, nil)
			child.value.Value = empty
		} else if child.bare() {
			keep[child.path] = string(child.raw())
		}
		return child
	}
	hooks := open(root, "hooks", new(hujson.Object))
	for _, g := range h.Groups {
		open(hooks, g.Event, new(hujson.Array)).add("", g)
	}
	for _, rule := range h.rules(shell.Quote(h.Program)) {
		allow := open(open(root, "permissions", new(hujson.Object)), "allow", new(hujson.Array))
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
func (h Hooks) current(root node) bool {
	if len(programs(root)) != len(h.Groups) {
		return false
	}
	for _, wanted := range h.Groups {
		same := func(n node) bool {
			g := Group{Event: wanted.Event}
			return json.Unmarshal(WithoutComments(n.raw()), &g) == nil && reflect.DeepEqual(g, wanted)
		}
		if !slices.ContainsFunc(root.member("hooks").member(wanted.Event).children(), same) {
			return false
		}
	}
	allow := root.member("permissions").member("allow")
	rules := h.rules(shell.Quote(h.Program))
	return !slices.ContainsFunc(rules, func(rule string) bool { return !holds(allow, rule) })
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

// Unregister returns settings without what [Hooks.Register] put in, or nil if that
// was the whole file. With no edit in between, it restores every byte.
func (h Hooks) Unregister(settings []byte) ([]byte, error) {
	d, err := h.parse(settings)
	if err != nil {
		return nil, err
	}
	root := d.root()
	if len(programs(root)) == 0 {
		return settings, nil
	}
	var rules []string
	for _, word := range programs(root) {
		rules = append(rules, h.rules(word)...)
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
	ownHook := func(hook node) bool { return Written(hook.member("command").text()) }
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
	if !emptied || !isEmpty(string(d.bytes())) { // a comment may stand outside the braces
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
	text = strings.Join(strings.Fields(strings.TrimPrefix(text, bom)), "")
	return text == "" || text == "{}" || text == "[]"
}
