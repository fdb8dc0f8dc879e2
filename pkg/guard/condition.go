package guard

import (
	"slices"
	"strings"

	"heed/pkg/event"
	"heed/pkg/memory/entry"
)

// A trial is one guard on one part of a call.
type trial struct {
	guard   entry.Guard
	rule    *Rule
	subject *Subject
	part
	history History
}

func (t *trial) verdict() Verdict {
	v := Verdict{Matched: t.matched()}
	for i, c := range t.guard.Conditions {
		// Alternatives are judged together, and since goes with needs.
		sameWord := func(other entry.Condition) bool { return other.Word == c.Word }
		if c.Word == entry.Since || isAlternative(c.Word) && slices.ContainsFunc(t.guard.Conditions[:i], sameWord) {
			continue
		}
		v.Owes = v.Owes || c.Word == entry.Needs
		holds, reason := t.holds(c)
		if !holds {
			return Verdict{Matched: v.Matched, Reasons: []string{reason}}
		}
		v.Reasons = append(v.Reasons, reason)
	}
	v.Applies = true
	return v
}

func (t *trial) matched() string {
	switch {
	case t.file != nil && t.file.fromRoot != "":
		return t.file.fromRoot
	case t.file != nil:
		return t.file.Path
	case len(t.commands) > 0:
		return strings.Join(t.commands[0].Args, " ")
	}
	return t.subject.Call.Tool
}

// holds tries one condition, and says what it found.
func (t *trial) holds(c entry.Condition) (holds bool, reason string) {
	switch c.Word {
	case entry.Containing:
		if t.contains(&pattern{source: c.Value}) {
			return true, "It contains " + code(c.Value) + "."
		}
		if !t.changesFile() {
			return false, "It does not contain " + code(c.Value) + "."
		}
		return false, "It has nothing new that matches " + code(c.Value) + "."
	case entry.Lacking:
		if t.lacks(&pattern{source: c.Value}) {
			return true, "It lacks " + code(c.Value) + "."
		}
		if t.changesFile() {
			return false, "It matches " + code(c.Value) + ", or shows no text that must."
		}
		return false, "It matches " + code(c.Value) + ", as it should."
	case entry.Removing:
		if t.removes(&pattern{source: c.Value}) {
			return true, "It removes text that matches " + code(c.Value) + "."
		}
		return false, "It removes no text that matches " + code(c.Value) + "."
	case entry.OnBranch:
		return t.onBranch(t.guard.Values(entry.OnBranch))
	case entry.If:
		return evaluate(c.Value, t.subject.Call.Input)
	case entry.Needs:
		return t.owes()
	}
	return false, ""
}

func (t *trial) changesFile() bool { return t.file != nil && !t.file.reads }

func (t *trial) contains(p *pattern) bool {
	if t.changesFile() {
		return slices.ContainsFunc(t.subject.edits(t.file), p.broughtIn)
	}
	return slices.ContainsFunc(t.texts(), p.matches)
}

func (t *trial) lacks(p *pattern) bool {
	if !t.changesFile() {
		return !t.contains(p)
	}
	// Write(*.sh) lacking a header is about whole files, not each later edit.
	if t.rule.Tool == "Write" && !t.file.Whole {
		return false
	}
	edits := t.subject.edits(t.file)
	return slices.ContainsFunc(edits, func(e event.Edit) bool { return e.New != "" }) &&
		!slices.ContainsFunc(edits, func(e event.Edit) bool { return p.matches(e.New) })
}

func (t *trial) removes(p *pattern) bool {
	if !t.changesFile() || t.file.Opaque || t.file.Appends {
		return false
	}
	if t.file.Replaced != nil {
		edit := t.subject.edits(t.file)[0]
		return p.count(edit.New) < p.count(edit.Old)
	}
	before := t.subject.existing(t.file)
	had := p.count(before)
	return had > 0 && p.count(t.file.Apply(before)) < had
}

// texts returns what a regular expression sees of a part that changes no file.
func (t *trial) texts() []string {
	call := t.subject.Call
	switch {
	case call.Tool == Stop:
		return []string{call.Text}
	case call.Kind != event.Shell:
		return t.subject.inputTexts()
	case len(t.commands) == 0:
		return []string{call.Command}
	}
	var texts []string
	for i := range t.commands {
		texts = append(texts, t.commands[i].texts()...)
	}
	if t.step == wholeCall && len(t.subject.own) == 0 {
		texts = append(texts, call.Command)
	}
	if len(t.commands) > 1 {
		texts = append(texts, pipelines(t.commands))
	}
	return texts
}
