//go:build !ci

package desktop

// #cgo LDFLAGS: -framework Cocoa
// #include "cocoa_darwin.h"
import "C"

import "runtime/cgo"

// Handle makes this a menu bar app that follows the requests of macOS. Call it on the main goroutine, after [CheckScreen].
func (r Requests) Handle() { C.tabwardenHandleRequests(C.uintptr_t(cgo.NewHandle(r))) }

//export tabwardenReopen
func tabwardenReopen(handle C.uintptr_t) { cgo.Handle(handle).Value().(Requests).Reopen() }

//export tabwardenTerminate
func tabwardenTerminate(handle C.uintptr_t) { cgo.Handle(handle).Value().(Requests).Terminate() }
