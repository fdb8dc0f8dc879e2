package review

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// A Choice is one thing that a person can do about a finding. It runs a heed
// command, makes a repair or, with neither, opens the finding's file.
type Choice struct {
	// Key chooses it. Only 'f' and 'o' forget an entry.
	Key byte
	// Effect says what it does, as in "confirm that it still holds".
	Effect string
	Args   []string
	// Complete returns the arguments, once the person has answered Question on a line that began as Draft.
	Complete        func(typed string) []string
	Question, Draft string
	// Rewords is set if what is typed may say it in other words, so that it would be found again.
	Rewords bool
	// Repairs is set if it is made by [Review.Repair].
	Repairs bool
	// OnlyShows is set if it changes nothing, so that the finding is still open afterwards.
	OnlyShows bool
}

// Choices returns what can be done about a finding. The first does what its Fix does.
func (r *Review) Choices(f *Finding) []Choice {
	choices := slices.Clone(f.choices)
	if len(choices) == 0 {
		choices = append(choices, r.fixChoice(f))
	}
	if f.Kind == Stale || f.Kind == Unreviewed {
		choices = append(choices, forgetting('f', "it", f.entry))
	}
	if f.other != nil {
		choices = append(choices, forgetting('o', quote(f.other), f.other))
	}
	if f.Path != r.Memory.Dir && choices[0].Key != 'e' {
		choices = append(choices, editing())
	}
	return choices
}

// Effect says what a finding's Fix does.
func (r *Review) Effect(f *Finding) string {
	switch {
	case len(f.choices) == 0:
		return r.fixChoice(f).Effect
	case f.choices[0].Complete != nil:
		return f.choices[0].Effect + ", on a terminal"
	}
	return f.choices[0].Effect
}

func (r *Review) fixChoice(f *Finding) Choice {
	switch {
	case f.Repair != nil:
		return Choice{Key: 'a', Effect: f.Repair.Effect, Repairs: true}
	case f.args != nil:
		return r.commandChoice(f)
	}
	return editing()
}

func editing() Choice { return Choice{Key: 'e', Effect: "open the file in your editor"} }

// commandChoice words the effect from the command itself, so that the two cannot disagree.
func (r *Review) commandChoice(f *Finding) Choice {
	c := Choice{Key: 'a', Args: f.args}
	_, agent, _ := strings.Cut(f.args[len(f.args)-1], "=")
	switch command := f.args[0]; {
	case command == "forget" && f.other != nil:
		return forgetting('f', quote(f.entry), f.entry)
	case command == "forget":
		return forgetting('f', "it", f.entry)
	case command == "confirm" && f.Kind == Unreviewed:
		c.Effect = "approve it as it is"
	case command == "confirm":
		c.Effect = "confirm that it still holds"
	case command == "promote" && entry.IsAgent(f.Agent):
		c.Effect = "pin it, so that it stays in a full briefing"
	case command == "promote":
		c.Effect = "add it to " + r.Project.Instructions().Path
	case command == "share" && agent != "":
		c.Effect = "give it to " + agent
	case command == "share":
		c.Effect = "move it to shared/, which every agent reads"
	case command == "init":
		c.Effect = "add an agent named " + agent
	case command == "commit":
		c.Effect = "commit the memory, and push again"
	case command == "status":
		c.Key, c.Effect, c.OnlyShows = 'v', "view the agents' names", true
	case command == "diff":
		c.Key, c.Effect, c.OnlyShows = 'v', "view what has changed", true
	}
	return c
}

func forgetting(key byte, name string, e *entry.Entry) Choice {
	effect := "forget " + name
	if e.Scope == entry.Shared {
		effect += " for every agent"
	}
	if len(e.Guards) > 0 {
		effect += ", and lift its guard"
	}
	return Choice{Key: key, Effect: effect, Args: []string{"forget", e.ID.String()}}
}
