package bert

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
)

const floatBytes = 4

// A tensorPlace says where a tensor lies in a safetensors file, counting from the end of its header.
type tensorPlace struct {
	Dtype   string
	Shape   []int
	Offsets [2]int64 `json:"data_offsets"`
}

// weights reads tensors from a safetensors file. After a failure it reads nothing more, and err says why.
type weights struct {
	file       *os.File
	start, end int64
	places     map[string]tensorPlace
	err        error
}

func readHeader(file *os.File) (*weights, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	w := &weights{file: file, end: info.Size()}
	err = binary.Read(file, binary.LittleEndian, &w.start)
	if err == nil {
		err = json.NewDecoder(io.LimitReader(file, min(w.start, 16<<20))).Decode(&w.places)
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not a safetensors file", WeightsFile)
	}
	w.start += 8
	return w, nil
}

// offset returns where in the file a tensor of this shape starts.
func (w *weights) offset(name string, shape ...int) int64 {
	place := w.places[name]
	size := float64(floatBytes)
	for _, length := range shape {
		size *= float64(length)
	}
	switch {
	case w.err != nil:
	case place.Dtype != "F32" || !slices.Equal(place.Shape, shape):
		w.err = fmt.Errorf("%s has no tensor %s of 32-bit floats and the shape %v", WeightsFile, name, shape)
	case place.Offsets[0] < 0 || float64(w.start)+float64(place.Offsets[0])+size > float64(w.end):
		w.err = fmt.Errorf("%s is cut short", WeightsFile)
	}
	return w.start + place.Offsets[0]
}

func readFloats(file io.ReaderAt, offset int64, into []float32) error {
	return binary.Read(io.NewSectionReader(file, offset, int64(len(into))*floatBytes), binary.LittleEndian, into)
}

// floats returns a tensor's values, row by row.
func (w *weights) floats(name string, shape ...int) []float32 {
	offset := w.offset(name, shape...)
	if w.err != nil {
		return nil
	}
	count := 1
	for _, length := range shape {
		count *= length
	}
	values := make([]float32, count)
	w.err = readFloats(w.file, offset, values)
	return values
}
