package server

import "golang.org/x/sys/windows"

const errPortTaken = windows.WSAEADDRINUSE
