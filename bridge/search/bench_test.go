package search

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"
)

func heapMiB() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / (1 << 20)
}

// BenchmarkIndex times the keyword index alone, on pages of 4,000 made-up words. Its ns/op is a later search.
func BenchmarkIndex(b *testing.B) {
	for _, count := range []int{50, 500} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			word := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 2, 50_000)
			pages := make([]Page, count)
			for i := range pages {
				var text []byte
				for range 4000 {
					text = fmt.Appendf(text, "term%x ", word.Uint64())
				}
				pages[i] = Page{ID: int64(i), Text: string(text)}
			}
			x := NewIndex(b.Context(), nil)
			before := heapMiB()
			began := time.Now()
			x.Search(b.Context(), pages, "term1")
			first := time.Since(began)
			size := heapMiB() - before
			for b.Loop() {
				if len(x.Search(b.Context(), pages, "term1 term40 term900").Matches) != mostMatches {
					b.Fatal("too few matches")
				}
			}
			b.ReportMetric(float64(first.Milliseconds()), "first-ms")
			b.ReportMetric(size, "index-MiB")
		})
	}
}
