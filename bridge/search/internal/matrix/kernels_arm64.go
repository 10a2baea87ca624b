package matrix

// Every ARM64 processor has the NEON instructions that these use.

//go:noescape
func multiplyTile(t *tile)

//go:noescape
func expand(floats []float32, strip []int8, scales *[tileColumns]float32)
