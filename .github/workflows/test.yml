name: Test
on: [push, pull_request]
permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 40
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v4
        with:
          # The API is compared with that of an earlier commit.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$PWD" && .ci/run

  # Tests that need PostgreSQL, S3Proxy or a browser are skipped here.
  others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        java: [17, 25]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - run: mvn -B -ntp -fae -Dquick verify
