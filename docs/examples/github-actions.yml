# Guards managed-settings.json: audits it, then checks and replays it on four machines.
# Set the repository variable SANDCHECK_GIT_URL to where you keep sandcheck.
name: sandbox
on: pull_request
permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-24.04
    steps:
      - name: Build the sandcheck package
        env:
          URL: ${{ vars.SANDCHECK_GIT_URL }}
        run: |
          git clone --depth 1 "$URL" sandcheck
          sandcheck/scripts/run --version
          cpack --config sandcheck/build/CPackConfig.cmake -B .
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: sandcheck_*.deb

  verify:
    needs: package
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: sudo apt-get update && sudo apt-get install --yes ./sandcheck_*.deb
      - name: Allow user namespaces on this throwaway machine
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Replay one shard, and leave the verdict to the report
        run: >-
          sandcheck verify --managed managed-settings.json --platform linux
          --shard ${{ matrix.shard }}/4 --json > shard-${{ matrix.shard }}.json || true
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-*.json

  report:
    needs: verify
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sudo apt-get update && sudo apt-get install --yes ./sandcheck_*.deb
      - name: Join the shards, which fails if one is missing or broken
        run: sandcheck report shard-*.json --out report
      - if: ${{ !cancelled() }}
        run: sandcheck audit --managed managed-settings.json
      - if: ${{ !cancelled() }}
        run: cat report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: report
