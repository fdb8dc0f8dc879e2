package shell

import (
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

type walker struct {
	commands  []Command
	functions map[string]function
	budget    int
}

type function struct {
	body   *syntax.Stmt
	source string
}

// A scope is the state of one shell process.
type scope struct {
	dir, previous string
	variables     map[string]string
	// strict is "set -e".
	strict bool
}

// A place is what a statement inherits from those around it.
type place struct {
	*scope
	source, stdin string
	// spelling is the statement as typed, and pipeEnd where in source its pipeline ends.
	spelling  string
	pipeEnd   uint
	outputs   []string
	redirects []File
	nesting   int
	// awaited are the commands that must succeed for this one to run.
	awaited               []span
	decisive, conditional bool
	dynamic               bool
	// looping is set in the rounds of a loop, which inner loops must not multiply.
	looping bool
}

func (at place) unsure() place {
	at.decisive = false
	return at
}

func (at place) branch() place {
	at.decisive, at.conditional = false, true
	return at
}

func (w *walker) subshell(at place) place {
	own := *at.scope
	own.variables = nil
	if w.spend(64 * len(at.variables)) {
		own.variables = maps.Clone(at.variables)
	}
	at.scope = &own
	return at
}

func (w *walker) spend(bytes int) bool {
	w.budget -= bytes
	return w.budget > 0 && len(w.commands) < maxCommands
}

func (w *walker) list(statements []*syntax.Stmt, at place) {
	for i, statement := range statements {
		first, awaited := len(w.commands), at.strict || exitsOnFailure(statement)
		if i == len(statements)-1 || at.strict {
			w.statement(statement, at)
		} else {
			w.statement(statement, at.unsure())
		}
		if awaited {
			at = w.after(first, at)
		}
	}
}

func (w *walker) statement(s *syntax.Stmt, at place) {
	if s == nil || !w.spend(statementCost) {
		return
	}
	if s.Negated || s.Background {
		at = at.unsure()
	}
	first := len(w.commands)
	if _, simple := s.Cmd.(*syntax.CallExpr); simple || s.Cmd == nil {
		at.spelling, at.pipeEnd = at.between(s.Pos().Offset(), max(lineEnd(s), at.pipeEnd)), 0
	} else if !isPipe(s) {
		at.spelling, at.pipeEnd = "", 0
	}
	for _, r := range s.Redirs {
		at = w.redirect(r, at)
	}
	switch c := s.Cmd.(type) {
	case nil:
		w.run([]string{":"}, Command{}, at) // a bare "> file" still empties it
	case *syntax.CallExpr:
		w.call(c, first, at)
	case *syntax.BinaryCmd:
		w.binary(c, at)
	case *syntax.Block:
		w.list(c.Stmts, at)
	case *syntax.Subshell:
		w.list(c.Stmts, w.subshell(at))
	case *syntax.TimeClause:
		w.statement(c.Stmt, at)
	case *syntax.IfClause:
		for at = at.unsure(); c != nil; c, at = c.Else, at.branch() {
			then, condition := at.branch(), len(w.commands)
			w.list(c.Cond, at)
			if len(c.Cond) == 1 && !c.Cond[0].Negated {
				then = w.after(condition, then)
			}
			w.list(c.Then, then)
		}
	case *syntax.ForClause:
		w.loop(c, at.branch())
	case *syntax.DeclClause:
		words := []string{c.Variant.Value}
		for _, a := range c.Args {
			words = append(words, w.assign(a, true, &at))
		}
		w.run(words, Command{}, at)
	case *syntax.FuncDecl:
		if c.Name == nil {
			w.statement(c.Body, at.branch())
			break
		}
		if w.functions == nil {
			w.functions = map[string]function{}
		}
		w.functions[c.Name.Value] = function{c.Body, at.source}
	default:
		w.within(c, at.branch())
	}
}

// within visits the statements inside a loop, a test or an expansion.
func (w *walker) within(node syntax.Node, at place) {
	syntax.Walk(node, func(n syntax.Node) bool {
		s, ok := n.(*syntax.Stmt)
		if ok {
			w.statement(s, at)
		}
		return !ok
	})
}

func (w *walker) redirect(r *syntax.Redirect, at place) place {
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		at.stdin = w.document(r, &at)
	case syntax.WordHdoc:
		at.stdin = w.word(r.Word, &at) + "\n"
	case syntax.RdrOut, syntax.AppOut, syntax.RdrClob, syntax.RdrAll, syntax.AppAll:
		file := File{Path: w.word(r.Word, &at), Access: Replace}
		if r.Op == syntax.AppOut || r.Op == syntax.AppAll {
			file.Access = Append
		}
		at.redirects = append(slices.Clip(at.redirects), file)
		if r.N == nil || r.N.Value == "1" {
			at.outputs = append(slices.Clip(at.outputs), file.Path)
		}
	case syntax.RdrIn:
		file := File{Path: w.word(r.Word, &at), Access: Read}
		at.redirects = append(slices.Clip(at.redirects), file)
	default:
		w.word(r.Word, &at)
	}
	return at
}

func (w *walker) binary(c *syntax.BinaryCmd, at place) {
	switch c.Op {
	case syntax.AndStmt:
		// "set -e" overlooks a failure before "&&".
		left := at
		left.decisive = at.decisive && !at.strict
		first := len(w.commands)
		w.statement(c.X, left)
		if !c.X.Negated {
			left = w.after(first, left)
		}
		w.statement(c.Y, left)
	case syntax.OrStmt:
		w.statement(c.X, at.unsure())
		w.statement(c.Y, at.branch())
	default:
		left := w.subshell(at.unsure())
		left.outputs, left.redirects = nil, nil
		left.pipeEnd = max(at.pipeEnd, lineEnd(c.Y))
		first := len(w.commands)
		w.statement(c.X, left)
		last := len(w.commands) - 1
		at = w.subshell(at)
		if last >= first {
			at.stdin, _ = w.commands[last].prints()
			at.dynamic = at.stdin != "" && w.commands[last].Dynamic
		}
		w.statement(c.Y, at)
		// The reader comes after the commands that make its arguments.
		reader := last + 1
		for reader < len(w.commands) && w.commands[reader].Into != 0 {
			reader++
		}
		if last >= first && reader < len(w.commands) {
			w.commands[last].Into = reader
		}
	}
}

// call records a simple command. The commands from first on make its input.
func (w *walker) call(c *syntax.CallExpr, first int, at place) {
	var words []string
	for _, a := range c.Assigns {
		words = append(words, w.assign(a, len(c.Args) == 0, &at))
	}
	if len(c.Args) == 0 {
		return
	}
	for _, arg := range c.Args {
		words = append(words, w.fields(arg, &at)...)
	}
	self := len(w.commands)
	w.run(words, Command{}, at)
	if len(w.commands) == self {
		return
	}
	for i := first; i < self; i++ {
		if w.commands[i].Into == 0 {
			w.commands[i].Into = self
		}
	}
}

// assign returns NAME=value and, if the assignment lasts, remembers it.
func (w *walker) assign(a *syntax.Assign, lasts bool, at *place) string {
	own := *at
	own.dynamic = false
	value := w.word(a.Value, &own)
	if a.Array != nil {
		w.within(a.Array, w.subshell(at.unsure()))
	}
	switch {
	case a.Name == nil:
		return value
	case a.Naked:
		return a.Name.Value
	case !lasts:
	case own.dynamic || a.Append || a.Array != nil || a.Index != nil:
		delete(at.variables, a.Name.Value)
	default:
		at.set(a.Name.Value, value)
	}
	return a.Name.Value + "=" + value
}
