package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// A span is the commands from one index up to another.
type span struct{ from, to int }

// Awaits reports whether the command runs only if the one at an index has
// succeeded, as after "&&", "set -e" or "if".
func (c Command) Awaits(index int) bool {
	return slices.ContainsFunc(c.awaited, func(s span) bool { return s.from <= index && index < s.to })
}

// after returns the place of what waits for the commands from first on.
func (w *walker) after(first int, at place) place {
	earlier := at.awaited
	if last := len(earlier) - 1; last >= 0 && earlier[last].to == first {
		first, earlier = earlier[last].from, earlier[:last]
	}
	if w.spend(16 * len(earlier)) {
		at.awaited = append(slices.Clip(earlier), span{first, len(w.commands)})
	}
	return at
}

// maxRounds bounds the words for which a loop's body is listed one by one.
const maxRounds = 20

// loop lists a body once for each word that the loop goes over, so that the
// commands in it name their files.
func (w *walker) loop(c *syntax.ForClause, at place) {
	over, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		w.within(c, at)
		return
	}
	own := at
	own.dynamic = false
	var words []string
	for _, item := range over.Items {
		words = append(words, w.fields(item, &own)...)
	}
	if !own.dynamic && len(words) > 0 && len(words) <= maxRounds && !at.looping {
		at.looping = true
		for _, word := range words {
			at.set(over.Name.Value, word)
			w.list(c.Do, at)
		}
		delete(at.variables, over.Name.Value)
		return
	}
	delete(at.variables, over.Name.Value)
	w.list(c.Do, at)
}

func (s *scope) set(name, value string) {
	if s.variables == nil {
		s.variables = map[string]string{}
	}
	s.variables[name] = value
}

// exitsOnFailure tells "check || exit 1", after which the script goes on only if check succeeded.
func exitsOnFailure(s *syntax.Stmt) bool {
	or, ok := s.Cmd.(*syntax.BinaryCmd)
	if !ok || or.Op != syntax.OrStmt {
		return false
	}
	otherwise := []*syntax.Stmt{or.Y}
	if block, ok := or.Y.Cmd.(*syntax.Block); ok {
		otherwise = block.Stmts
	}
	return slices.ContainsFunc(otherwise, func(s *syntax.Stmt) bool {
		call, ok := s.Cmd.(*syntax.CallExpr)
		return ok && len(call.Args) > 0 && call.Args[0].Lit() == "exit"
	})
}

func isPipe(s *syntax.Stmt) bool {
	c, ok := s.Cmd.(*syntax.BinaryCmd)
	return ok && (c.Op == syntax.Pipe || c.Op == syntax.PipeAll)
}

// lineEnd returns where a statement ends, with any "&" but without its here-documents.
func lineEnd(s *syntax.Stmt) (end uint) {
	if s == nil {
		return 0
	}
	if call, ok := s.Cmd.(*syntax.CallExpr); ok {
		end = call.End().Offset()
	}
	for _, r := range s.Redirs {
		end = max(end, r.Word.End().Offset())
	}
	if s.Background {
		end = max(end, s.Semicolon.Offset()+1)
	}
	return end
}
