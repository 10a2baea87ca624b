package matrix

import "math"

// Quantized is a matrix in a quarter of the memory. Each value is an 8-bit integer times a scale for its column.
type Quantized struct {
	rows int
	// values holds a strip of one tile's width from top to bottom, and then the next strip.
	values []int8
	scales []float32
}

// Quantize rounds a matrix whose values are given column by column.
func Quantize(values []float32, rows, columns int) Quantized {
	padded := roundUp(columns, tileColumns)
	q := Quantized{rows: rows, values: make([]int8, rows*padded), scales: make([]float32, padded)}
	for j := range columns {
		column := values[j*rows:][:rows]
		var largest float32
		for _, value := range column {
			largest = max(largest, value, -value)
		}
		if largest == 0 {
			continue
		}
		q.scales[j] = largest / math.MaxInt8
		factor := math.MaxInt8 / float64(largest)
		strip := q.values[j/tileColumns*tileColumns*rows:]
		for i, value := range column {
			strip[i*tileColumns+j%tileColumns] = int8(math.RoundToEven(float64(value) * factor))
		}
	}
	return q
}

// A Strip is working space for [Matrix.SetQuantizedProduct]. The zero value is ready for use.
type Strip struct{ values []float32 }

// SetQuantizedProduct makes m the product of left and right.
// Only one strip of right is turned back into floats at a time, so that it stays in the processor's cache.
func (m Matrix) SetQuantizedProduct(left Matrix, right Quantized, strip *Strip) {
	size := right.rows * tileColumns
	if len(strip.values) < size {
		strip.values = make([]float32, size)
	}
	floats := strip.values[:size]
	for column := 0; column < m.Columns; column += tileColumns {
		expand(floats, right.values[column*right.rows:][:size], (*[tileColumns]float32)(right.scales[column:]))
		m.setTiles(column, left, floats, tileColumns)
	}
}
