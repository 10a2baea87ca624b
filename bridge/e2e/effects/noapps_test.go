//go:build !apps

package effects_test

func realApplications() []application { return nil }
