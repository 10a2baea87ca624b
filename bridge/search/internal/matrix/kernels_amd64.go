package matrix

import "golang.org/x/sys/cpu"

func multiplyTile(t *tile) {
	switch {
	case cpu.X86.HasAVX512F:
		multiplyTileAVX512(t)
	case cpu.X86.HasAVX2 && cpu.X86.HasFMA:
		multiplyTileAVX2(t)
	default:
		multiplyTilePlain(t)
	}
}

func expand(floats []float32, strip []int8, scales *[tileColumns]float32) {
	if cpu.X86.HasAVX2 {
		expandAVX2(floats, strip, scales)
	} else {
		expandPlain(floats, strip, scales)
	}
}

//go:noescape
func multiplyTileAVX512(t *tile)

//go:noescape
func multiplyTileAVX2(t *tile)

//go:noescape
func expandAVX2(floats []float32, strip []int8, scales *[tileColumns]float32)
