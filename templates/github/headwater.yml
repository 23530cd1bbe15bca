# Verifies this repository against the specs in its Headwater feed.
name: Headwater

on:
  schedule:
    - cron: 23 5 * * *
  # Sent by the GitHub App when a spec is verified or withdrawn.
  repository_dispatch:
    types: [headwater]
  workflow_dispatch:

permissions: {}

# Each run reads all that is in force, so a burst of dispatches needs only one more.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}

jobs:
  # Runs this repository's code, and so can write nothing.
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      verdict: ${{ steps.headwater.outputs.verdict }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - id: headwater
        uses: OWNER/REPO@REF
        with:
          command: pull
          server: ${{ secrets.HEADWATER_URL || vars.HEADWATER_URL }}
          token: ${{ secrets.HEADWATER_TOKEN }}
          annotate: false

  # Writes, and so checks out nothing.
  publish:
    needs: verify
    if: ${{ !cancelled() && needs.verify.outputs.verdict != '' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    # Draft pull requests also need `contents: write` and `pull-requests: write`.
    permissions:
      checks: write
    steps:
      - uses: OWNER/REPO@REF
        with:
          command: publish
          draft-pull-requests: false
