name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        # The oldest Node that is supported, and the newest that is tested.
        node: ["20.19", "24"]
    steps:
      - uses: actions/checkout@v4
        with:
          # The compatibility tests build the released commit.
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      # The real voice test gets whisper.cpp from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
