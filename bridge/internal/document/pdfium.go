package document

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"
)

const (
	// pdfiumIdleTime is how long the compiled PDFium is kept after its last use.
	pdfiumIdleTime = 10 * time.Minute
	// maxInstances is how many PDFs are worked on at once.
	maxInstances = 2
	wasmPageSize = 64 << 10
)

// sharedEngine is one for the process, because compiling PDFium takes seconds. It keeps nothing of any document.
var sharedEngine = &engine{idleTime: pdfiumIdleTime}

// An engine runs PDFium as WebAssembly. It compiles that on first use, and lets it go when it is idle.
type engine struct {
	idleTime time.Duration

	mu    sync.Mutex
	pool  pdfium.Pool // nil while PDFium is not loaded
	users int
	idle  *time.Timer
}

// run lends out an instance of PDFium with a memory of its own. The instance is stopped when ctx ends.
func (e *engine) run(ctx context.Context, use func(pdfium.Pdfium) error) error {
	pool, err := e.acquire()
	if err != nil {
		return fmt.Errorf("the PDF reader cannot start: %w", err)
	}
	defer e.release()
	ctx, cancel := context.WithTimeoutCause(ctx, maxPDFTime, errTooSlow)
	defer cancel()
	instance, err := pool.GetInstanceWithContext(ctx)
	if err == nil {
		spare := context.AfterFunc(ctx, func() { _ = instance.Kill() })
		err = use(instance)
		if spare() {
			_ = instance.Close()
		}
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

func (e *engine) acquire() (pdfium.Pool, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.pool == nil {
		pool, err := loadPDFium()
		if err != nil {
			return nil, err
		}
		e.pool = pool
		debug.FreeOSMemory() // compiling leaves some 250 MB of garbage
	}
	e.users++
	return e.pool, nil
}

func (e *engine) release() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.users--
	if e.idle == nil {
		e.idle = time.AfterFunc(e.idleTime, e.unloadIfIdle)
	}
	e.idle.Reset(e.idleTime)
}

func (e *engine) unloadIfIdle() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.users > 0 || e.pool == nil {
		return
	}
	_ = e.pool.Close()
	e.pool = nil
	debug.FreeOSMemory() // an idle app allocates too little for a collection to come soon
}

func loadPDFium() (pdfium.Pool, error) {
	config := wazero.NewRuntimeConfig().
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling).
		WithMemoryLimitPages(maxPDFMemory / wasmPageSize).
		WithCloseOnContextDone(true)
	return webassembly.Init(webassembly.Config{
		Context:       experimental.WithCompilationWorkers(context.Background(), runtime.GOMAXPROCS(0)),
		MaxIdle:       maxInstances,
		MaxTotal:      maxInstances,
		RuntimeConfig: config,
		// Without these, the library would give PDFium the whole disk and the app's own output.
		FSConfig: wazero.NewFSConfig(),
		Stdout:   io.Discard,
		Stderr:   io.Discard,
	})
}
