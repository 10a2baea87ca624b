package tools

// Check is the part of Run that comes before the gate. The fuzz tests are outside the package, since they also import devtools.
func (t Tool) Check(arguments []byte) (canonical []byte, err error) {
	canonical, _, err = t.bind(arguments)
	return canonical, err
}
