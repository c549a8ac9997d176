name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container:
      image: node:20-bookworm
      # The checks make network and mount namespaces of their own.
      options: --privileged
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # Some tests upgrade from earlier releases.
      - uses: astral-sh/setup-uv@v7
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run
