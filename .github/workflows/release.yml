# A tag vX.Y.Z builds every package, starts each on its own system, and drafts a release.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # The oldest Ubuntu, since a binary needs the C library that it was built on, or a later one.
          - { system: ubuntu-22.04, packages: linux extension }
          - { system: ubuntu-22.04-arm, packages: linux }
          - { system: ubuntu-24.04, packages: windows }
          - { system: macos-latest, packages: macos }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
      - name: Check that the tag is the version
        run: grep -Fx "Version = \"${GITHUB_REF_NAME#v}\"" FyneApp.toml
      - run: packaging/build ${{ matrix.packages }}
        env:
          GOFLAGS: -trimpath
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: .build/dist/*
          include-hidden-files: true

  try:
    needs: build
    strategy:
      matrix:
        include:
          - system: ubuntu-latest
            install: sudo apt-get update && sudo apt-get install -y ./*_amd64.deb
            program: tabwarden
          - system: windows-latest
            install: ./*-setup.exe //S
            program: $LOCALAPPDATA/Programs/Tabwarden/tabwarden.exe
          - system: macos-latest
            install: ditto -x -k ./*-macos.zip .
            program: Tabwarden.app/Contents/MacOS/tabwarden
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: ${{ matrix.install }}
      - name: Register, start the relay, and uninstall
        run: |
          "${{ matrix.program }}" install --browser chrome
          "${{ matrix.program }}" doctor --json >findings || true
          grep '"link":"host manifest","state":"ok"' findings
          grep '"link":"relay","state":"ok"' findings
          "${{ matrix.program }}" uninstall

  draft:
    needs: try
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: |
          sha256sum tabwarden* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --generate-notes --repo "$GITHUB_REPOSITORY" tabwarden* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
