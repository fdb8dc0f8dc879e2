package model

import (
	"slices"
	"unsafe"
)

// A product is made a tile at a time, whose sums all stay in registers.
const tileRows, tileColumns = 6, 16

// A matrix has room for whole tiles, beyond its rows and columns.
type matrix struct {
	values                []float32
	rows, columns, stride int
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// resize leaves the values undefined.
func (m *matrix) resize(rows, columns int) {
	stride := roundUp(columns, tileColumns)
	size := (rows + tileRows) * stride
	*m = matrix{slices.Grow(m.values[:0], size)[:size], rows, columns, stride}
}

func (m matrix) row(i int) []float32 { return m.values[i*m.stride:][:m.columns] }

func (m matrix) part(firstRow, rows, firstColumn, columns int) matrix {
	return matrix{m.values[firstRow*m.stride+firstColumn:], rows, columns, m.stride}
}

// vectors returns the rows of a matrix that is as wide as a vector.
func (m matrix) vectors() []Vector {
	return unsafe.Slice((*Vector)(m.values[:m.rows*Width+Width]), m.rows)
}

// pack lays out the right side of a product in the order that [multiply] reads
// it: in panels of a tile's columns, each a row of biases and then the matrix's rows.
func pack(room []float32, m matrix) []float32 {
	packed := room[:0]
	for column := 0; column < m.columns; column += tileColumns {
		packed = append(packed, make([]float32, tileColumns)...)
		for i := range m.rows {
			packed = append(packed, m.values[i*m.stride+column:][:tileColumns]...)
		}
	}
	return packed
}

// packTransposed is [pack] for a matrix with a row for each column of the product. bias may be nil.
func packTransposed(room []float32, m matrix, bias []float32) []float32 {
	panelSize := (m.columns + 1) * tileColumns
	size := roundUp(m.rows, tileColumns) / tileColumns * panelSize
	packed := slices.Grow(room[:0], size)[:size]
	clear(packed)
	for i := range m.rows {
		column := packed[i/tileColumns*panelSize+i%tileColumns:]
		if bias != nil {
			column[0] = bias[i]
		}
		for j, value := range m.row(i) {
			column[(j+1)*tileColumns] = value
		}
	}
	return packed
}

// multiply sets out to left times a packed matrix, plus its biases. It writes
// whole tiles, and so up to five rows more than out has.
func multiply(out, left matrix, packed []float32) {
	panelSize := (left.columns + 1) * tileColumns
	for column := 0; column < out.columns; column += tileColumns {
		panel := packed[column/tileColumns*panelSize:][:panelSize]
		for row := 0; row < left.rows; row += tileRows {
			// The lengths are checked here, since assembly checks nothing.
			to := out.values[row*out.stride+column:][:(tileRows-1)*out.stride+tileColumns]
			from := left.values[row*left.stride:][:(tileRows-1)*left.stride+left.columns]
			if hasVectorUnit() {
				vectorTile(&to[0], &from[0], &panel[0], out.stride, left.stride, left.columns)
			} else {
				plainTile(to, from, panel, out.stride, left.stride, left.columns)
			}
		}
	}
}

// plainTile computes one tile on any processor, many times more slowly than vectorTile.
func plainTile(out, left, panel []float32, outStride, leftStride, depth int) {
	for row := range tileRows {
		for column := 0; column < tileColumns; column += 4 {
			bias := (*[4]float32)(panel[column:])
			a, b, c, d := bias[0], bias[1], bias[2], bias[3]
			for i, x := range left[row*leftStride:][:depth] {
				w := (*[4]float32)(panel[(i+1)*tileColumns+column:])
				a, b, c, d = a+x*w[0], b+x*w[1], c+x*w[2], d+x*w[3]
			}
			*(*[4]float32)(out[row*outStride+column:]) = [4]float32{a, b, c, d}
		}
	}
}
