package reader

import (
	"slices"
	"strings"

	"heed/pkg/memory/entry"
)

// A table is what a row needs from its head.
type table struct {
	columns []string
	first   int
}

// Every row repeats the names of its columns, so maxColumns and maxLabel bound them.
const maxColumns = 32

func (r *reading) newTable(b block) table {
	t := table{columns: splitCells(r.lines[b.first].text), first: b.first}
	t.columns = t.columns[:min(len(t.columns), maxColumns)]
	for i, column := range t.columns {
		t.columns[i] = strings.Trim(column, "*_: ")
		if len(column) > maxLabel {
			t.columns[i] = ""
		}
	}
	return t
}

func isTableRule(s string) bool {
	return strings.Contains(s, "|") && strings.Contains(s, "-") && strings.Trim(s, "|-: \t") == ""
}

// splitCells leaves escaped bars in their cells, and those in a code span.
func splitCells(row string) []string {
	row = strings.TrimPrefix(trim(row), "|")
	spans := strings.Count(row, "`")%2 == 0
	var cells []string
	start, inCode := 0, false
	for i := 0; i <= len(row); i++ {
		switch {
		case i == len(row) && start < i, i < len(row) && row[i] == '|' && !inCode && (i == 0 || row[i-1] != '\\'):
			cells, start = append(cells, strings.ReplaceAll(trim(row[start:i]), `\|`, "|")), i+1
		case i < len(row) && row[i] == '`' && spans:
			inCode = !inCode
		}
	}
	return cells
}

// readRow makes an entry with a line for each cell, labelled by its column. A
// decision's own cell comes first, as its title.
func (r *reading) readRow(b block, t table, sc *scope) {
	cells := splitCells(r.lines[b.first].text)
	var e entry.Entry
	var parts []string
	main, title := -1, ""
	for i, cell := range cells {
		column := ""
		if i < len(t.columns) {
			column = t.columns[i]
		}
		name := nameOf(column)
		mayDate := e.Date == 0 && (r.isLog() || i == 0 || among(dateLabels, name))
		if o, ok := cutOpening(cell); ok && o.rest == "" && mayDate && !mentions(name, deadlines) {
			e.Date = r.resolve(o.writtenDate, b.first)
			if e.Date != 0 && len(cells) > 1 && (r.Role != entry.Daily || r.fileDate == 0) {
				continue
			}
		}
		if strings.Trim(cell, "-–— ") == "" {
			continue
		}
		e.Archived = e.Archived || r.isLog() && among(statusLabels, name) && r.saysRetired(cell)
		namesDecision := among(decisionLabels, name) && name != "title"
		if r.Role == entry.Decision && (namesDecision || main < 0 && isTitleCell(name, cell)) {
			main, title = len(parts), cell
		}
		if column != "" {
			cell = column + ": " + cell
		}
		parts = append(parts, cell)
	}
	if main >= 0 {
		parts = slices.Insert(slices.Delete(parts, main, main+1), 0, title)
	}
	e.Text = strings.Join(parts, "\n")
	if e.Text == "" {
		return
	}
	e.Short = r.shortForm(title, e.Text, false)
	r.add(e, place{first: b.first, end: b.end, kind: tableRow, scope: sc})
	if p := &r.places[len(r.places)-1]; t.columns != nil {
		p.top = min(p.top, t.first)
	}
}

func isTitleCell(column, cell string) bool {
	rest, _ := cutID(cell)
	return kindOf(column) != detailField && wordCount(rest) > 1 && !opensWithDate(cell)
}

// isBlankRow reports whether a row is a template's, or a line of a contents list.
func (r *reading) isBlankRow(b block) bool {
	cells := splitCells(r.lines[b.first].text)
	says := func(cell string) bool { return hasWords(withoutBlanks(cell)) && !isNothingYet(cell) }
	return !slices.ContainsFunc(cells, says) || slices.ContainsFunc(cells[:min(len(cells), 2)], isAnchor) ||
		r.isLog() && slices.ContainsFunc(cells[:len(cells)-1], opensWithBlankDate)
}
