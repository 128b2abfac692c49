name: Build the app

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs the glibc it was made with, or a newer one. Debian 12's is older than any runner's.
          - { os: ubuntu-latest, container: "python:3.11-bookworm", app: gm-companion, program: gm-companion/gm-companion }
          - { os: windows-latest, app: gm-companion, program: gm-companion/gm-companion.exe }
          # A macOS build is for the processor it was made on, and macos-latest is Apple silicon.
          - { os: macos-latest, app: GM Companion.app, program: GM Companion.app/Contents/MacOS/gm-companion }
          - { os: macos-15-intel, app: GM Companion.app, program: GM Companion.app/Contents/MacOS/gm-companion }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      APP: ${{ matrix.app }}
      PROGRAM: dist/${{ matrix.program }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        if: ${{ !matrix.container }}
        with:
          python-version: "3.11"
      - run: python packaging/run.py --build --yes
      - name: Play, forecast and print the sample fight with the built app
        run: |
          "$PROGRAM" new sample.gmc --sample
          "$PROGRAM" "do" sample.gmc start next "forecast fights=50" "export cards.pdf what=cards"
          "$PROGRAM" verify sample.gmc
      - name: Pack it, keeping links and execute bits
        working-directory: dist
        run: |
          name="gm-companion-$RUNNER_OS-$RUNNER_ARCH"
          case "$RUNNER_OS" in
            Windows) 7z a "$name.zip" "$APP" ;;
            macOS) ditto -c -k --keepParent "$APP" "$name.zip" ;;
            *) tar -czf "$name.tar.gz" "$APP" ;;
          esac
      - uses: actions/upload-artifact@v4
        with:
          name: gm-companion-${{ runner.os }}-${{ runner.arch }}
          path: dist/gm-companion-${{ runner.os }}-*
          if-no-files-found: error
