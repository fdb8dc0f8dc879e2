// Package problem is the form in which heed tells a person what is wrong: the
// place, the problem and the next step. Every constructor takes the place, then
// the hint, then the problem.
package problem

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"heed/internal/disk"
)

// A Problem is an error that may have a place and a hint.
type Problem struct {
	Path string
	Line int
	Err  error
	Hint string
	// Minor is set if heed works as meant all the same.
	Minor bool
}

// New returns a problem with no place.
func New(hint, format string, args ...any) *Problem {
	return &Problem{Err: fmt.Errorf(format, args...), Hint: hint}
}

// At returns a problem in a file. Line may be zero.
func At(path string, line int, hint, text string) *Problem {
	return &Problem{Path: path, Line: line, Err: errors.New(text), Hint: hint}
}

// In names the file that err is about, unless it has a place already.
func In(path, hint string, err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		p.Path, p.Hint = cmp.Or(p.Path, path), cmp.Or(p.Hint, hint)
		return p
	}
	return &Problem{Path: path, Err: disk.Cause(err), Hint: hint}
}

func (p *Problem) Error() string {
	switch {
	case p.Path == "" && p.Line > 0:
		return "line " + strconv.Itoa(p.Line) + ": " + p.Err.Error()
	case p.Path == "":
		return p.Err.Error()
	case p.Line == 0:
		return p.Path + ": " + p.Err.Error()
	}
	return p.Path + ":" + strconv.Itoa(p.Line) + ": " + p.Err.Error()
}

func (p *Problem) Unwrap() error { return p.Err }

// Hint returns the next step for err, or nothing.
func Hint(err error) string {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p.Hint
	}
	return ""
}

// Minor reports whether err is a minor problem.
func Minor(err error) bool {
	p, ok := errors.AsType[*Problem](err)
	return ok && p.Minor
}

// AsMinor marks the problem as minor, and returns it.
func (p *Problem) AsMinor() *Problem {
	p.Minor = true
	return p
}
