# Checked with actionlint, but never run: see docs/installing.md.
name: Portable programs and wheel folders

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: linux, runner: ubuntu-24.04, container: "python:3.11-bookworm" }
          - { system: windows, runner: windows-2022 }
          - { system: macos, runner: macos-15 }
    runs-on: ${{ matrix.runner }}
    # The Linux program runs on systems no older than the one that built it.
    container: ${{ matrix.container }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - if: matrix.system != 'linux'
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - if: matrix.system == 'linux'
        run: apt-get update && apt-get install -y --no-install-recommends xdotool xvfb
      - run: python packaging/build.py
      - run: python packaging/check.py
      - uses: actions/upload-artifact@v5
        with:
          name: portable-${{ matrix.system }}
          path: |
            dist/vaglio-*
            dist/SHA256SUMS
          if-no-files-found: error
      - uses: actions/upload-artifact@v5
        with:
          name: wheels-${{ matrix.system }}
          path: dist/wheels
          if-no-files-found: error
