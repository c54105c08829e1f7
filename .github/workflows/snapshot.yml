# Refreshes the bundled snapshot and proposes it as a pull request; merging that publishes it.
# In the repository's settings, allow GitHub Actions to create pull requests.
name: Snapshot

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency:
  group: snapshot

env:
  SNAPSHOT: crates/pinsight/data/snapshot.json
  BRANCH: refresh-snapshot

jobs:
  refresh:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: cargo build --release --locked --package pinsight-cli
      # Status 1 means that some entries kept their old data. The others are still worth proposing.
      - name: Refresh
        id: refresh
        run: |
          status=0
          target/release/pinsight snapshot "$SNAPSHOT" --all --repositories || status=$?
          echo "status=$status" >> "$GITHUB_OUTPUT"
          test "$status" -le 1
      - name: Propose
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git diff --quiet && exit
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git switch --create "$BRANCH"
          git commit --all --message "Refresh the registry snapshot" --message "Releases published since the last refresh are unknown without it."
          git push --force origin "$BRANCH"
          test -n "$(gh pr list --head "$BRANCH")" || gh pr create --head "$BRANCH" --fill
      - name: Report entries that failed
        if: steps.refresh.outputs.status != '0'
        run: |
          echo "::error::Some entries could not be refreshed. The Refresh step lists them."
          exit 1
