// Package matrix multiplies matrices of 32-bit floats, with the processor's vector instructions where it has them.
package matrix

// A product is computed in tiles of this size, whose sums stay in the processor's registers.
const (
	tileRows    = 6
	tileColumns = 32
)

// A Matrix is stored row by row, with padding that lets it be read and written in whole tiles.
type Matrix struct {
	Rows, Columns int
	// stride is the distance from the start of one row to that of the next.
	stride int
	values []float32
}

func roundUp(count, step int) int { return (count + step - 1) / step * step }

// New returns a matrix of zeros.
func New(rows, columns int) Matrix {
	stride := roundUp(columns, tileColumns)
	// The last tile of a [Matrix.Part] may reach past the end of the last row.
	values := make([]float32, roundUp(rows, tileRows)*stride+tileColumns)
	return Matrix{Rows: rows, Columns: columns, stride: stride, values: values}
}

// Row returns one row, which shares the matrix's memory.
func (m Matrix) Row(i int) []float32 { return m.values[i*m.stride:][:m.Columns] }

// Part returns some neighbouring columns, which share the matrix's memory. A part may be a factor, but not a product.
func (m Matrix) Part(first, columns int) Matrix {
	return Matrix{Rows: m.Rows, Columns: columns, stride: m.stride, values: m.values[first:]}
}

// SetTransposed makes the columns of m the rows of other.
func (m Matrix) SetTransposed(other Matrix) {
	for i := range other.Rows {
		for j, value := range other.Row(i) {
			m.values[j*m.stride+i] = value
		}
	}
}

// SetProduct makes m the product of left and right.
func (m Matrix) SetProduct(left, right Matrix) {
	for column := 0; column < m.Columns; column += tileColumns {
		m.setTiles(column, left, right.values[column:], right.stride)
	}
}

// setTiles computes one tile's width of a product, from top to bottom. Right starts at the same column.
func (m Matrix) setTiles(column int, left Matrix, right []float32, rightStride int) {
	depth := left.Columns
	// The assembly checks no bounds, so each operand is cut here to all that it will touch.
	right = right[:(depth-1)*rightStride+tileColumns]
	for row := 0; row < m.Rows; row += tileRows {
		multiplyTile(&tile{
			product:       m.values[row*m.stride+column:][:(tileRows-1)*m.stride+tileColumns],
			left:          left.values[row*left.stride:][:(tileRows-1)*left.stride+depth],
			right:         right,
			productStride: m.stride,
			leftStride:    left.stride,
			rightStride:   rightStride,
			depth:         depth,
		})
	}
}
