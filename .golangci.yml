version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, misspell, modernize, nilerr, nolintlint, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    staticcheck:
      # Errors for agents are whole sentences, and some start with the product's name.
      checks: [all, -ST1005, -QF1001, -QF1008]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/tabwarden]
