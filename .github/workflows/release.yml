# A tag vX.Y.Z builds every package, tries each on its own system, and drafts a release.
# A run that is started by hand does the same, and drafts nothing.
name: release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read
defaults:
  run:
    shell: bash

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
    env:
      HAS_CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
      - name: Check that the tag is the version
        if: github.ref_type == 'tag'
        run: grep -Fx "Version = \"${GITHUB_REF_NAME#v}\"" FyneApp.toml
      - name: Prepare to sign and notarise
        if: runner.os == 'macOS' && env.HAS_CERTIFICATE == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          keychain=$RUNNER_TEMP/signing.keychain-db password=$(uuidgen)
          security create-keychain -p "$password" "$keychain"
          security set-keychain-settings "$keychain" # so that it does not lock during the build
          security unlock-keychain -p "$password" "$keychain"
          security list-keychains -d user -s "$keychain"
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -s -k "$password" "$keychain" >/dev/null
          xcrun notarytool store-credentials release --keychain "$keychain" \
            --apple-id "$APPLE_ID" --team-id "$APPLE_TEAM_ID" --password "$APPLE_APP_PASSWORD"
          {
            echo "SIGN_IDENTITY=Developer ID Application"
            echo "NOTARY_PROFILE=release"
            echo "NOTARY_KEYCHAIN=$keychain"
          } >>"$GITHUB_ENV"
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
    name: try ${{ matrix.package }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - package: deb
            system: ubuntu-latest
            install: sudo apt-get update && sudo apt-get install -y ./*_amd64.deb xvfb libgl1-mesa-dri
            program: /usr/bin/tabwarden
            screen: xvfb-run --auto-servernum
          - package: deb for arm64
            system: ubuntu-24.04-arm
            install: sudo apt-get update && sudo apt-get install -y ./*_arm64.deb xvfb libgl1-mesa-dri libegl1 libgles2
            program: /usr/bin/tabwarden
            screen: xvfb-run --auto-servernum
            skip: Browser # this machine has none
          - package: rpm
            system: ubuntu-latest
            container: fedora:latest
            install: dnf install -y ./*.x86_64.rpm chromium xorg-x11-server-Xvfb xorg-x11-xauth mesa-dri-drivers
            program: /usr/bin/tabwarden
            screen: xvfb-run --auto-servernum
          - package: tarball
            system: ubuntu-latest
            install: >-
              sudo apt-get update && sudo apt-get install -y xvfb libgl1 libgl1-mesa-dri &&
              mkdir -p ~/.local && tar -xf ./*-linux-amd64.tar.gz -C ~/.local --strip-components=1
            program: $HOME/.local/bin/tabwarden
            screen: xvfb-run --auto-servernum
          - package: Windows installer
            system: windows-latest
            install: ./*-setup.exe //S
            program: $LOCALAPPDATA/Programs/Tabwarden/tabwarden.exe
          - package: macOS app
            system: macos-latest
            install: ditto -x -k ./*-macos.zip /Applications
            program: /Applications/Tabwarden.app/Contents/MacOS/tabwarden
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-go@v5
        with:
          go-version: 1.26.x
          cache: false
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Install
        run: ${{ matrix.install }}
      - name: Smoke test
        run: >-
          ${{ matrix.screen }} go test -v -tags smoke ./packaging/smoke
          -skip '${{ matrix.skip }}' -program "${{ matrix.program }}"
      - name: Tests that need Windows
        if: runner.os == 'Windows'
        run: go test -v -tags ci ./app/cli/internal/detach ./app/ui/internal/desktop ./bridge/internal/policy
        env:
          CGO_ENABLED: 0

  draft:
    needs: try
    if: github.ref_type == 'tag'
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
