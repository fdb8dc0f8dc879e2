package store

import (
	"cmp"
	"path"

	"heed/internal/journal"
	"heed/internal/problem"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

// The actions that an agent can propose.
const (
	ProposeForget  = "forget"
	ProposePromote = "promote"
	ProposeShare   = "share"
)

// Propose leaves an agent's request for a person's review. to may name the
// agent to share with.
func (s *Store) Propose(action string, e *entry.Entry, to string) error {
	proposal := journal.Proposal{Action: action, ID: e.ID, Agent: s.Project.Name(), To: to}
	return s.Project.Journal.Proposals().Append(proposal)
}

// relocate takes one entry out of all its files, into another.
func (s *Store) relocate(found *Found, to *memory.File) error {
	is := func(e *entry.Entry) bool { return e.ID == found.ID && !e.Archived }
	for _, from := range found.Files {
		_, err := s.Copy(from, to, is)
		if err == nil {
			err = s.End(from, found.Entry)
		}
		if err == nil && !from.Carried {
			err = cmp.Or(s.Cut(from, func(*memory.Document) func(*entry.Entry) bool { return is }), s.retireTopic(from))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// MayForget reports whether the writer may forget an entry without a person.
// An agent may take back its own correction, unless that guards something or
// a person has approved it.
func (s *Store) MayForget(e *entry.Entry) bool {
	switch c := e.Comment; {
	case s.Project.By == entry.User, e.Archived:
		return true
	case e.Scope != s.Project.Scope(), s.Project.UnknownAgent() != "", e.Kind == entry.Rule, len(e.Guards) > 0:
		return false
	default:
		agentsAlone := c.Get(entry.By) == entry.Agent && !c.Has(entry.Reviewed) && !c.Has(entry.Promoted)
		return e.Kind != entry.Correction || agentsAlone
	}
}

// Forget archives an entry, where search still finds it, and returns where it is.
func (s *Store) Forget(found *Found) (path string, err error) {
	if found.Archived {
		return "", problem.New("nothing more is needed: it is never injected", "%s is archived already", found.ID)
	}
	if w := found.Waiting; w != nil { // an archive that every agent searches is no place for it
		kept := s.Project.Journal.Forgotten()
		err := kept.Append(w.record)
		if err == nil {
			w.log.Remove()
		}
		return kept.Path, err
	}
	to := s.Memory.Forgotten(found.Scope, found.Kind)
	err = s.relocate(found, to)
	if err == nil && found.Comment.Has(entry.Promoted) {
		err = s.demote(found.Entry)
	}
	return to.Path, err
}

// Share moves an entry to shared/ or, if agent is named, copies it there. It
// returns the entry in its new place.
func (s *Store) Share(found *Found, agent string) (*entry.Entry, error) {
	scope := cmp.Or(agent, entry.Shared)
	switch {
	case found.Waiting != nil:
		return found.Entry, s.Deliver(found.Waiting, scope)
	case found.Archived:
		return nil, problem.New("save it again to bring it back", "%s is archived", found.ID)
	case found.Scope == scope:
		return nil, problem.New("", "%s is in %s already", found.ID, path.Dir(found.Path))
	}
	to := s.Memory.Home(scope, found.Kind)
	if found.Kind == entry.Rule {
		to = s.Memory.Home(scope, entry.Correction)
	}
	var err error
	if agent == "" {
		err = s.relocate(found, to)
	} else {
		_, err = s.Copy(found.Files[0], to, func(e *entry.Entry) bool { return e.ID == found.ID })
	}
	shared := *found.Entry
	shared.Scope, shared.Kind, shared.Path = scope, to.Role, to.Path
	shared.ID = shared.Identify()
	return &shared, err
}
