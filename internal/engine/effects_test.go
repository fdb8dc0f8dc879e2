package engine

import (
	"reflect"
	"strings"
	"testing"

	"heed/internal/config"
	"heed/internal/effect"
	"heed/pkg/event"
)

// names lists the types of effects, in order.
func names(effects []effect.Effect) string {
	var all []string
	for _, e := range effects {
		all = append(all, reflect.TypeOf(e).Name())
	}
	return strings.Join(all, " ")
}

func TestWhatIsDoneBeforeTheMemoryIsRead(t *testing.T) {
	everything := config.Config{AutoCommit: config.Push, DailyLog: true, CoreLimit: 100}
	compact := event.Event{Kind: event.Start, Source: event.Compact}
	for _, c := range []struct {
		e        event.Event
		settings config.Config
		want     string
	}{
		{event.Event{Kind: event.Start}, config.Config{}, "Settle Export SetUpMerging"},
		{event.Event{Kind: event.Start}, everything, "Settle Export SetUpMerging TakeIn LogAbandoned NoteCore"},
		{compact, everything, "Settle Export SetUpMerging NoteCore"},
		{event.Event{Kind: event.Prompt}, everything, "Settle"},
		{event.Event{Kind: event.Prompt, Author: event.Client}, everything, ""},
		{shellCall(event.BeforeCall, "git stash"), everything, ""},
		{shellCall(event.AfterCall, "ls"), everything, ""},
		{shellCall(event.AfterCall, "heed decide x"), everything, "TakeSpill"},
		{event.Event{Kind: event.Stop}, everything, "Settle NoteCore"},
	} {
		in := newConversation(t, "").input(c.e)
		in.Config = &c.settings
		if got := names(Prepare(in)); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.e, got, c.want)
		}
	}
}

func TestWhatEachEventAsksFor(t *testing.T) {
	failed := shellCall(event.AfterCall, "npm install zod")
	failed.Call.Result.Status = event.Failed
	for _, c := range []struct {
		e    event.Event
		want string
	}{
		{shellCall(event.BeforeCall, "git status"), ""},
		{shellCall(event.BeforeCall, "git reset --hard"), "Settle"},
		{shellCall(event.BeforeCall, "git stash && rm memory/notes.md"), ""}, // it means what it takes out
		{shellCall(event.AfterCall, "go test ./..."), ""},
		{shellCall(event.AfterCall, "npm install zod"), "LogDecisions"},
		{failed, ""},
		{shellCall(event.AfterCall, "echo a > a.go"), "LogEdits"},
		{shellCall(event.AfterCall, "echo a > memory/tea.md"), "LogEdits Settle IndexTopic"},
		{event.Event{Kind: event.Prompt, Prompt: "remember:\n- Use pnpm\n- Use cents"}, "Remember Remember CountUse"},
		{event.Event{Kind: event.Prompt, Prompt: "never amend a commit"}, "CountUse"}, // a hint saves nothing
		{event.Event{Kind: event.Stop, FinalMessage: "Done."}, "LeaveOff"},
		{event.Event{Kind: event.Stop, FinalMessage: "Decision: use zod"}, "LogDecisions LeaveOff"},
		{event.Event{Kind: event.End}, "LeaveOff Settle Clean CacheFindingCount"},
	} {
		if got := names(newConversation(t, "").send(c.e).Effects); got != c.want {
			t.Errorf("%+v: got %q, want %q", c.e, got, c.want)
		}
	}
}

func TestAVisitedRepositoryOnlyGuards(t *testing.T) {
	talk := newConversation(t, guarded("block: `Bash(npm *)`"))
	for _, c := range []struct {
		e             event.Event
		reply, effect string
	}{
		{event.Event{Kind: event.Start}, "run", ""},
		{event.Event{Kind: event.Prompt, Prompt: "remember: use pnpm"}, "run", ""},
		{shellCall(event.BeforeCall, "npm install"), "Blocked", "LogGuard CountFiring"},
		{shellCall(event.AfterCall, "pnpm add zod"), "run", ""},
		{event.Event{Kind: event.Stop, FinalMessage: "Decision: use zod"}, "run", ""},
	} {
		in := talk.input(c.e)
		in.Visited = "web"
		out := Handle(in)
		if got := names(append(Prepare(in), out.Effects...)); got != c.effect || verdict(out.Reply) != c.reply {
			t.Errorf("%+v: got %q and %+v", c.e, got, out.Reply)
		}
	}
}

func TestWhatAnEventSaysIsSavedWithoutReadingTheMemory(t *testing.T) {
	for want, e := range map[string]event.Event{
		"Remember":     {Kind: event.AfterBatch, Refusals: []string{"remember: use pnpm"}},
		"LogDecisions": {Kind: event.Stop, AwaitFinalMessage: func() string { return "Decision: use zod" }},
		"":             {Kind: event.Start},
	} {
		if got := names(Lines(newConversation(t, "- Use pnpm\n").input(e))); got != want {
			t.Errorf("%+v: got %q, want %q", e, got, want)
		}
	}
}

func TestOnlyTheFirstHintSaysHowToChooseAGuard(t *testing.T) {
	talk := newConversation(t, "")
	for _, c := range []struct {
		prompt, turn string
		hint, guide  bool
	}{
		{"Add the exporter", "1", false, false},
		{"never amend a commit", "2", true, true},
		{"the blue button", "2", true, false}, // it is typed while the agent works
		{"the blue button", "3", false, false},
	} {
		told := talk.send(event.Event{Kind: event.Prompt, Prompt: c.prompt, Turn: c.turn}).Reply.Context
		if strings.Contains(told, "heed correct") != c.hint || strings.Contains(told, "--block") != c.guide {
			t.Errorf("%+v: the agent is told %q", c, told)
		}
	}
}

func TestAPlanIsLoggedIfTheContextIsClearedInItsTurn(t *testing.T) {
	for _, c := range []struct {
		end  event.Event
		want bool
	}{
		{event.Event{Kind: event.End, Source: event.Clear, Turn: "1"}, true},
		{event.Event{Kind: event.End, Source: event.Clear, Turn: "2"}, false},
		{event.Event{Kind: event.End, Turn: "1"}, false},
	} {
		talk := newConversation(t, "")
		talk.send(event.Event{Kind: event.BeforeCall, Turn: "1", Call: event.Call{Kind: event.Plan, Text: "# Use zod"}})
		if got := wants[effect.LogDecisions](talk.send(c.end)); got != c.want {
			t.Errorf("%+v: logged %v", c.end, got)
		}
	}
}
