# SPDX-License-Identifier: GPL-2.0
---
name: CI

"on": [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The emulated board is built from Debian 12's packages.
    container:
      image: debian:12
      options: --init
    timeout-minutes: 60
    steps:
      # Without git, the checkout is a plain archive, and some tests skip.
      # The checkout belongs to the runner's user, and the tests run as root.
      - name: Install git
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run
      - name: Keep the logs
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: out/*.log
