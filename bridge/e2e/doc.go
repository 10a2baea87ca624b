// Package e2e tests the built program as users run it: with real Chromium, the real extension and a real MCP client.
// A browser action is judged by what the fixture server saw. It has only tests.
package e2e
