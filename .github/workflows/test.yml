name: Test
on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
permissions:
  contents: read
concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true
jobs:
  # Linting and every test, with the real window, the browsers and installing.
  linux:
    runs-on: ubuntu-latest
    # Ubuntu has no firefox-esr package, and its Chromium is a snap.
    container:
      image: node:24-bookworm
      options: --init --shm-size=1g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0 # a test plays against the released commit
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v3 # .ci/run fetches actionlint with it
      - run: .ci/run
  # The README's test command, with nothing but Python.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: python tools/bootstrap.py play verify replays --strict
      - run: python tools/bootstrap.py test
