# Verifies the SDK and API version bumps of a pull request. It works with no server and no secret.
name: Headwater bumps

on:
  pull_request:
    # Remove this filter to catch API versions that are pinned in code too.
    paths:
      - "**/package.json"
      - "**/package-lock.json"
      - "**/npm-shrinkwrap.json"
      - "**/pnpm-workspace.yaml"
      - "**/pnpm-lock.yaml"
      - "**/*.lock"
      - "**/pyproject.toml"
      - "**/Pipfile"
      - "**/*requirements*.txt"
      - "**/requirements/**"

permissions: {}

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # Runs the pull request's code, and so can write nothing.
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
    outputs:
      verdict: ${{ steps.headwater.outputs.verdict }}
    steps:
      # The head and not the merge commit, so that annotations land on the lines that the pull request shows.
      - uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
      - id: headwater
        uses: OWNER/REPO@REF
        with:
          command: check
          server: ${{ secrets.HEADWATER_URL || vars.HEADWATER_URL }}
          token: ${{ secrets.HEADWATER_TOKEN }}
          annotate: false

  # Writes, and so checks out nothing. With a read-only token, it still gives annotations and a summary.
  publish:
    needs: verify
    if: ${{ !cancelled() && needs.verify.outputs.verdict != '' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    # To commit fixes to the branches of Renovate and Dependabot, make it `contents: write`.
    permissions:
      checks: write
      contents: read
      pull-requests: write
    steps:
      - uses: OWNER/REPO@REF
        with:
          command: publish
          commit-fixes: false
