package hook

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"heed/internal/disk"
	"heed/internal/git"
	"heed/internal/journal"
	"heed/internal/project"
	"heed/pkg/event"
	"heed/pkg/guard"
)

// visit adds to a reply what the guards of other repositories say. Those are
// the ones below the launch folder that the call acts in or, for an event with
// no call, that the session has acted in. One that lies elsewhere, such as a
// clone in /tmp, is nobody's choice to take instructions from.
func visit(e *event.Event, own *project.Project, reply event.Reply) event.Reply {
	if reply.Deny != "" || own.NamedDir() != "" {
		return reply
	}
	var visits journal.Journal
	if dir := own.UserDir("XDG_STATE_HOME", ".local/state"); dir != "" {
		visits.Dir = filepath.Join(dir, "visits")
	}
	visited := journal.At[string](visits, "sessions", disk.Key(e.Session, own.Launch))
	roots := actedIn(e, own)
	if e.Kind != event.BeforeCall && e.Kind != event.AfterCall {
		roots = visited.Read()
	}
	for _, root := range roots {
		inner := *e
		inner.Launch = root
		h, err := open(&inner, own.Options)
		if err != nil || reply.Deny != "" {
			continue
		}
		if !slices.Contains(visited.Read(), root) {
			visits.Clean(own.Now)
			h.project.Fault(visited.Append(root))
		}
		h.input.Visited, _ = disk.Within(own.Launch, root)
		h.store.View.Patience = patience
		reply = merged(reply, h.answer(func(time.Duration) {}).Reply)
	}
	return reply
}

// actedIn returns the roots of the other repositories that a call acts in.
func actedIn(e *event.Event, own *project.Project) (roots []string) {
	if e.Kind != event.BeforeCall && e.Kind != event.AfterCall {
		return nil
	}
	subject := guard.Subject{Call: &e.Call, Cwd: own.Cwd, Home: own.Home, Program: own.Program}
	for _, dir := range subject.Folders() {
		if rel, below := disk.Within(own.Launch, dir); !below || rel == "." {
			continue
		}
		checkout := git.Find(dir)
		_, below := disk.Within(own.Launch, checkout.Root)
		other := checkout.Exists() && checkout.Main() != own.Checkout.Main()
		if below && other && !slices.Contains(roots, checkout.Root) {
			roots = append(roots, checkout.Root)
		}
	}
	return roots
}

func merged(a, b event.Reply) event.Reply {
	join := func(first, separator, second string) string {
		if first == "" || second == "" {
			return cmp.Or(first, second)
		}
		return strings.TrimSpace(first) + separator + second
	}
	return event.Reply{
		Context: join(a.Context, "\n", b.Context), Message: join(a.Message, " · ", b.Message),
		Deny: cmp.Or(a.Deny, b.Deny), Ask: join(a.Ask, "\n", b.Ask),
		Continue: join(a.Continue, "\n", b.Continue),
	}
}
