name: Check and test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, macos-15-intel] # macos-latest is Apple silicon
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py --test

  lower-bounds:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py --setup
      - name: Go back to the oldest release of each dependency that pyproject.toml allows
        shell: python
        run: |
          import pathlib, subprocess, tomllib
          needs = tomllib.loads(pathlib.Path("pyproject.toml").read_text())["project"]["dependencies"]
          subprocess.run([".venv/bin/pip", "install", *(need.replace(">=", "==") for need in needs)], check=True)
      - run: python packaging/run.py --test --yes
