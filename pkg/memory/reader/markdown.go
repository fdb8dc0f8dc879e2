package reader

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"heed/internal/plain"
)

const (
	// maxDepth is how far lists and quotes nest before the reader complains.
	maxDepth = 32
	// maxOpening bounds the parser's work on each line: it is maxDepth levels
	// of four columns, and one more to notice the excess.
	maxOpening = 4 * (maxDepth + 2)
	// maxLoneFences bounds how often one file is parsed again.
	maxLoneFences = 3
)

// parseBlocks returns the top-level blocks, with each list broken into its
// items, and marks fenced lines. A fence that never closes would swallow every
// later entry, so it is taken for text and the file parsed again.
func (r *reading) parseBlocks() []block {
	var lone []int
	for {
		blocks, open := r.parseOnce(lone)
		if open < 0 {
			return blocks
		}
		r.unclosed = min(r.unclosed, open)
		r.report(open, "a code fence is never closed", "end the code with a line like the one that opens it")
		lone = append(lone, open)
		if len(lone) > maxLoneFences {
			return blocks
		}
		for i := range r.lines {
			r.lines[i].fenced = false
		}
	}
}

// parseOnce is the only user of goldmark. It also returns the line of a
// top-level fence that never closes, or -1.
func (r *reading) parseOnce(loneFences []int) (blocks []block, open int) {
	source, starts := r.skeleton(loneFences)
	root := parser.New(parser.WithDefaultParsers(false), parser.WithBlockParsers(
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(parser.NewListItemParser(), 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
		util.Prioritized(parser.NewBlockquoteParser(), 800),
		util.Prioritized(parser.NewHTMLBlockParser(), 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	)).Parse(source)

	blocks, open = make([]block, 0, len(r.lines)), -1
	at, tooDeep := 0, false
	var visit func(parent ast.Node, depth int)
	visit = func(parent ast.Node, depth int) {
		for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
			pos := n.Pos()
			if p, ok := n.(*ast.Paragraph); ok {
				pos = p.Source()[0].Start // Pos is -1 for a paragraph of one line
			}
			for at+1 < len(starts) && starts[at+1] <= pos {
				at++
			}
			b := block{kind: prose, first: at}
			switch n := n.(type) {
			case *ast.List:
				visit(n, depth)
				continue
			case *ast.ListItem:
				b.kind = item
			case *ast.Blockquote:
				b.kind = quote
			case *ast.Heading:
				b.kind, b.level = heading, n.Level
			case *ast.ThematicBreak:
				b.kind = divider
			case *ast.CodeBlock:
				b.kind = code
				fenced := n.CodeBlockKind == ast.CodeBlockKindFenced
				if fenced && !r.markFence(at, len(n.Value.Segments())) && depth == 0 {
					open = at
				}
			}
			if depth == 0 {
				blocks = append(blocks, b)
			} else if depth > maxDepth && !tooDeep && len(loneFences) == 0 {
				tooDeep = true
				r.fault(at, fmt.Sprintf("lists or quotes nest more than %d deep", maxDepth),
					"flatten them; the deeper levels are read as plain text")
			}
			if b.kind == item || b.kind == quote {
				visit(n, depth+1)
			}
		}
	}
	visit(root, 0)
	return blocks, open
}

// markFence marks a fence with its inner lines, and reports whether it closes.
func (r *reading) markFence(first, inner int) bool {
	end := min(first+1+inner, len(r.lines))
	closed := end < len(r.lines) && plain.IsFence(strings.TrimLeft(r.lines[end].text, " \t>"))
	if closed {
		end++
	}
	for i := first; i < end; i++ {
		r.lines[i].fenced = true
	}
	return closed
}

// skeleton returns the text that the parser is given, and where each line starts
// in it. Only a line's first characters decide its block, so the rest becomes an
// "x" and long lines cost nothing. It also mends what CommonMark reads otherwise
// than people do: HTML other than a comment is text, "•" is a bullet, and any
// number may start a list.
func (r *reading) skeleton(loneFences []int) (source []byte, starts []int) {
	source, starts = make([]byte, 0, 16*len(r.lines)), make([]int, len(r.lines))
	closer := -1
	for i := range r.lines {
		starts[i] = len(source)
		text := r.lines[i].text
		rest := trimStart(text)
		switch {
		case i < r.bodyStart:
		case r.lines[i].hidden:
			source = append(source, commentOpen+commentClose...)
		case len(loneFences) > 0 && loneFences[0] == i:
			source, loneFences = append(source, 'x'), loneFences[1:]
		case i > closer && strings.HasPrefix(rest, commentOpen):
			source = append(source, text[:min(len(text)-len(rest), maxOpening)]...)
			if visible, _, open := stripComments(rest); open == 0 && r.commentEnd(i, true) >= 0 {
				source, closer = append(source, commentOpen...), r.commentEnd(i, true)
			} else if visible == "" {
				source = append(source, commentOpen+commentClose...)
			} else {
				source = append(source, 'x')
			}
		default:
			source = appendOpening(source, text)
		}
		if i == closer {
			source = append(source, commentClose...)
		}
		source = append(source, '\n')
	}
	return source, starts
}

func appendOpening(source []byte, text string) []byte {
	rest, column := cutMarker(text)
	if column > 0 && rest == "" && indentOf(text) > 0 {
		text += " x" // an empty item before a blank line would end its parent too
	}
	if column > 0 && column < maxOpening && rest != "" {
		lead := len(text) - len(trimStart(text))
		if n := digits(text[lead:]); 0 < n && n <= 3 {
			source = append(append(source, text[:lead]...), "001"[3-n:]...)
			text = text[lead+n:]
		} else if after, ok := strings.CutPrefix(text[lead:], "•"); ok {
			source, text = append(append(source, text[:lead]...), '-'), after
		}
	}
	const structural = " \t-*+_>#.)0123456789"
	opening := text[:min(len(text), maxOpening)]
	n := len(opening) - len(strings.TrimLeft(opening, structural))
	switch {
	case n == len(text), plain.IsFence(text[n:]):
		return append(source, text...)
	case n == maxOpening && strings.Trim(text, "-") == "":
		return append(source, "---"...)
	}
	return append(append(source, text[:n]...), 'x')
}
