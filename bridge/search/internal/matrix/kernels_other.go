//go:build !amd64 && !arm64

package matrix

func multiplyTile(t *tile) { multiplyTilePlain(t) }

func expand(floats []float32, strip []int8, scales *[tileColumns]float32) {
	expandPlain(floats, strip, scales)
}
