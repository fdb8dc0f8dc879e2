package store

import (
	"fmt"
	"path/filepath"

	"heed/internal/effect"
	"heed/internal/plain"
	"heed/pkg/inject"
	"heed/pkg/memory"
	"heed/pkg/memory/entry"
)

func (s *Store) personsCorrection(text string) *entry.Entry {
	e := s.NewEntry(entry.Correction, text)
	e.Comment = e.Comment.With(entry.By, entry.User)
	return e
}

// rememberedIn returns the file that a rule from a prompt would go to.
func (s *Store) rememberedIn(rule effect.Remember) *memory.File {
	if rule.Personal {
		return &memory.File{Path: filepath.Join(s.Project.PersonalDir(), memory.Corrections)}
	}
	return s.Memory.Home(s.Project.Scope(), entry.Correction)
}

// remember saves a rule from a prompt as the person's, and leaves them a receipt.
func (s *Store) remember(rule effect.Remember) error {
	s.Sync = true // the person is told that it is saved
	if rule.Personal {
		return s.InPersonal(func(personal *Store) error {
			e := personal.personsCorrection(rule.Text)
			personal.Project.By = entry.User
			saved, err := personal.Save(personal.Memory.Home("", entry.Correction), Header(entry.Correction), e)
			if err != nil {
				return fmt.Errorf("the personal correction was not saved: %w", err)
			}
			s.Notices = append(s.Notices, "saved correction "+saved.ID.String()+" in your personal memory")
			personal.MarkSeen(saved.Entry)
			return nil
		})
	}
	e := s.personsCorrection(rule.Text)
	if s.Project.UnknownAgent() != "" {
		return s.SetAside(e)
	}
	defer func(by string) { s.Project.By = by }(s.Project.By)
	s.Project.By = entry.User
	saved, err := s.Save(s.Memory.Home(e.Scope, entry.Correction), Header(entry.Correction), e)
	if err != nil {
		return s.keepWaiting(e, err)
	}
	receipt := "saved correction " + saved.ID.String() + " in " + saved.Path
	if saved.Repeat {
		receipt = "confirmed correction " + saved.ID.String() + " in " + saved.Path
	} else if fallen := s.View.Overflow(saved.Entry); len(fallen) > 0 {
		receipt += "; the briefing is full, and now leaves out: " + plain.Clip(fallen[0].Title, 80)
	}
	for _, clash := range saved.Clashes[:min(len(saved.Clashes), 1)] {
		receipt += "; it may clash with " + clash.ID.String() + ": " + plain.Clip(inject.Title(clash), 80)
	}
	if old := s.View.Restated(saved.Entry, saved.Clashes); old != nil && !saved.Repeat {
		receipt += "; it is close in meaning to " + old.ID.String() + ": " + plain.Clip(inject.Title(old), 80)
	}
	s.Notices = append(s.Notices, receipt)
	s.MarkSeen(saved.Entry)
	return nil
}
