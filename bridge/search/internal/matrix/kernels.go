package matrix

// A tile is the work of one call of a kernel: tileRows rows of left times tileColumns columns of right.
type tile struct {
	product, left, right                   []float32
	productStride, leftStride, rightStride int
	// depth is the number of left's columns and of right's rows. It is at least 1.
	depth int
}

// multiplyTilePlain is the kernel for any processor, and says what the others must do.
func multiplyTilePlain(t *tile) {
	for row := range tileRows {
		left := t.left[row*t.leftStride:][:t.depth]
		for column := 0; column < tileColumns; column += 4 {
			var a, b, c, d float32
			for k, factor := range left {
				right := (*[4]float32)(t.right[k*t.rightStride+column:])
				a += factor * right[0]
				b += factor * right[1]
				c += factor * right[2]
				d += factor * right[3]
			}
			copy(t.product[row*t.productStride+column:], []float32{a, b, c, d})
		}
	}
}

// expandPlain turns a strip of a [Quantized] matrix into floats. The strip has at least one row.
func expandPlain(floats []float32, strip []int8, scales *[tileColumns]float32) {
	for i, value := range strip {
		floats[i] = float32(value) * scales[i%tileColumns]
	}
}
