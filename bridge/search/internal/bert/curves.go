package bert

import "math"

// A curve is a table of a function from -curveReach to curveReach, whose points are joined by straight lines.
// A long text needs millions of values, and the math package would take longer over them than all the matrix products.
type curve [curvePoints]struct{ value, slope float32 }

const (
	curvePoints   = 4096
	curveReach    = 16
	pointsPerUnit = curvePoints / (2 * curveReach)
)

func (c *curve) fill(f func(float64) float64) {
	for i := range c {
		x := float64(i)/pointsPerUnit - curveReach
		c[i].value = float32(f(x))
		c[i].slope = float32(f(x+1.0/pointsPerUnit) - f(x))
	}
}

// at returns the function's value. Beyond the table it returns the value at the nearer end.
func (c *curve) at(x float32) float32 {
	place := (x + curveReach) * pointsPerUnit
	if !(place > 0) {
		return c[0].value
	}
	if place >= curvePoints {
		return c[curvePoints-1].value
	}
	i := int32(place)
	return c[i].value + c[i].slope*(place-float32(i))
}

// curves are the two functions that BERT applies to single values.
type curves struct {
	exp curve
	// normal is the cumulative distribution function of the standard normal distribution.
	normal curve
}

func newCurves() *curves {
	c := &curves{}
	c.exp.fill(math.Exp)
	c.normal.fill(func(x float64) float64 { return (1 + math.Erf(x/math.Sqrt2)) / 2 })
	return c
}

func (c *curves) gelu(row []float32) {
	for i, x := range row {
		row[i] = x * c.normal.at(x)
	}
}

// softmax turns a row, times scale, into positive weights whose sum is 1.
func (c *curves) softmax(row []float32, scale float32) {
	largest := row[0]
	for _, x := range row {
		if x > largest {
			largest = x
		}
	}
	var sum float32
	for i, x := range row {
		weight := c.exp.at((x - largest) * scale)
		row[i] = weight
		sum += weight
	}
	share := 1 / sum
	for i := range row {
		row[i] *= share
	}
}
