package matrix

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestProductsOnOlderProcessors(t *testing.T) {
	actual := cpu.X86
	t.Cleanup(func() { cpu.X86 = actual })
	cpu.X86.HasAVX512F = false
	t.Run("without AVX-512", checkProductsOfAllShapes)
	cpu.X86.HasAVX2 = false
	t.Run("without AVX2", checkProductsOfAllShapes)
}
