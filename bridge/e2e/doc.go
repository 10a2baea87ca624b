// Package e2e holds the suites that test the built program as users run it: with real Chromium, the real extension and
// a real MCP client. A browser action is judged by what the fixture server saw. docs/contributing/testing.md lists the suites.
package e2e
