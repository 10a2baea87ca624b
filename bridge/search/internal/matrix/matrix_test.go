package matrix

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// whole fills a matrix with small whole numbers, whose products are exact in any order.
func whole(random *rand.Rand, rows, columns int) Matrix {
	m := New(rows, columns)
	for i := range rows {
		for j := range columns {
			m.Row(i)[j] = float32(random.IntN(255) - 127)
		}
	}
	return m
}

func checkProduct(t *testing.T, got, left, right Matrix) {
	t.Helper()
	for i := range left.Rows {
		want := make([]float32, right.Columns)
		for k, factor := range left.Row(i) {
			for j, value := range right.Row(k) {
				want[j] += factor * value
			}
		}
		if !slices.Equal(got.Row(i), want) {
			t.Fatalf("row %d of %dx%d times %dx%d is %v, want %v",
				i, left.Rows, left.Columns, right.Rows, right.Columns, got.Row(i), want)
		}
	}
}

func checkProductsOfAllShapes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var strip Strip
	for _, rows := range []int{1, 6, 7, 20} {
		for _, depth := range []int{1, 6, 33, 100} {
			for _, columns := range []int{1, 17, 32, 70} {
				left := whole(random, rows, depth+3).Part(3, depth)
				right := whole(random, depth, columns+15).Part(15, columns)
				product := whole(random, rows, columns)
				product.SetProduct(left, right)
				checkProduct(t, product, left, right)

				// Each column gets a largest value of 127 times a power of two, so that rounding loses nothing.
				var byColumn []float32
				for j := range columns {
					right.Row(0)[j] = -127
					for i := range depth {
						right.Row(i)[j] *= float32(int(1) << (j % 7))
						byColumn = append(byColumn, right.Row(i)[j])
					}
				}
				product.SetQuantizedProduct(left, Quantize(byColumn, depth, columns), &strip)
				checkProduct(t, product, left, right)
			}
		}
	}
}

func TestProducts(t *testing.T) { checkProductsOfAllShapes(t) }

func TestQuantizeRoundsToTheNearestStep(t *testing.T) {
	q := Quantize([]float32{1.27, 0.016, -0.016, 0, 0, 0}, 3, 2)
	identity := New(3, 3)
	for i := range 3 {
		identity.Row(i)[i] = 1
	}
	got := New(3, 2)
	got.SetQuantizedProduct(identity, q, &Strip{})
	for i, want := range []float64{1.27, 0.02, -0.02} {
		if row := got.Row(i); math.Abs(float64(row[0])-want) > 1e-6 || row[1] != 0 {
			t.Errorf("row %d is %v, want [%v 0]", i, row, want)
		}
	}
}

func TestSetTransposed(t *testing.T) {
	m := whole(rand.New(rand.NewPCG(1, 2)), 3, 40).Part(5, 35)
	turned := New(35, 3)
	turned.SetTransposed(m)
	for i := range 3 {
		for j := range 35 {
			if turned.Row(j)[i] != m.Row(i)[j] {
				t.Fatalf("the value at %d, %d differs", i, j)
			}
		}
	}
}
