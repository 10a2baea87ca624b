//go:build !windows

package main

func leaveConsole() (show func(error)) { return func(error) {} }
