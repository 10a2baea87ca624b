version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
    # These keep the code plain, together with the rules in packaging/lint/rules.go.
    - gocognit
    - lll
    - nakedret
    - nestif
    - revive
  settings:
    gocognit:
      min-complexity: 20
    gocritic:
      enabled-checks: [ruleguard]
      settings:
        ruleguard:
          rules: ${base-path}/packaging/lint/rules.go
          failOn: all
    lll:
      line-length: 130
      tab-width: 4
    nakedret:
      max-func-lines: 0
    nestif:
      min-complexity: 4
    revive:
      rules:
        - name: early-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: file-length-limit
          arguments: [{max: 400}]
        - name: function-length
          arguments: [0, 70] # any number of statements, in at most this many lines
        - name: indent-error-flow
        - name: max-control-nesting
          arguments: [4]
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
    staticcheck:
      # Errors for agents are whole sentences, and some start with the product's name.
      checks: [all, -ST1005, -QF1001, -QF1008]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests may be long, because they hold whole scenarios, pages and expected texts.
      - path: _test\.go$
        linters: [gocognit, lll, nestif]
      - path: _test\.go$
        linters: [revive]
        text: ^(file-length-limit|function-length|max-control-nesting)
      # These aliases are documented where their types are declared.
      - path: ^bridge/browser/types\.go$
        linters: [revive]
        text: ^exported
      # These older packages do not pass the style rules yet. Take a package off the list once it is tidy, and add none.
      # An entry does not cover the packages below it.
      - path: &untidy "^(\
          app/away\
          |app/cli\
          |app/ui\
          |app/ui/flows\
          |app/ui/internal/consentdialog\
          |app/ui/internal/desktop\
          |app/ui/internal/i18n\
          |app/ui/internal/widgets\
          |bridge\
          |bridge/assistant\
          |bridge/digest\
          |bridge/doctor\
          |bridge/e2e/endurance\
          |bridge/e2e/internal/harness\
          |bridge/flow\
          |bridge/flow/convert\
          |bridge/flow/library\
          |bridge/flow/locator\
          |bridge/flow/record\
          |bridge/flow/replay\
          |bridge/home\
          |bridge/internal/phrase\
          |bridge/native\
          |bridge/pairing\
          |bridge/search/model\
          |bridge/server\
          |bridge/setup\
          |bridge/setup/internal/config\
          |bridge/stdio\
          |bridge/store\
          |bridge/tools\
          |bridge/tools/devtools\
          |consent\
          )/[^/]+$"
        linters: [gocognit, lll, nestif]
      - path: *untidy
        linters: [gocritic]
        text: ^ruleguard
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/tabwarden]
