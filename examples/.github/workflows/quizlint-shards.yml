# Checks every question of a bank that is too large for one machine.
name: quizlint in shards

on:
  workflow_dispatch:

permissions: {}

concurrency:
  group: quizlint-shards-${{ github.ref }}

jobs:
  questions:
    name: Check part ${{ matrix.shard }}
    strategy:
      fail-fast: false
      matrix:
        shard: [1/4, 2/4, 3/4, 4/4]
    runs-on: ubuntu-latest
    timeout-minutes: 240
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Replace OWNER, and put a commit of quizlint in place of the zeros.
      - uses: OWNER/quizlint@0000000000000000000000000000000000000000
        with:
          shard: ${{ matrix.shard }}
          max-questions: 5000
