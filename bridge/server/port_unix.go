//go:build unix

package server

import "syscall"

const errPortTaken = syscall.EADDRINUSE
