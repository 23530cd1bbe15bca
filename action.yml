name: Headwater
description: Prove whether a change to an API or SDK breaks this repository, and publish the result with a verified fix.
branding:
  icon: droplet
  color: blue

inputs:
  command:
    description: >-
      `pull` verifies the feed and `check` the bumps of a pull request. Both run the repository's code, so their job
      needs only `contents: read`. `publish` posts their results from another job, and runs none of it.
    required: true
  artifact:
    description: The artifact that carries the results from one job to the other. Each pair of jobs needs its own name.
    default: headwater-results
  directory:
    description: For `pull` and `check`, the folder to verify.
    default: .
  server:
    description: For `pull`, and optionally `check`, the URL of the Headwater server.
    default: ""
  token:
    description: With `server`, the subscription's token.
    default: ""
  base:
    description: For `check`, the revision to compare with. By default, the base of the pull request.
    default: ""
  strict:
    description: For `pull`, fail while anything is not covered or awaits review.
    default: "false"
  repair:
    description: For `pull` and `check`, look for a verified fix for each break.
    default: "true"
  annotate:
    description: For `pull` and `check`, give this job annotations and a summary. Turn it off where `publish` follows.
    default: "true"
  draft-pull-requests:
    description: "For `publish`, open a draft pull request for each verified fix. It needs `contents: write`."
    default: "false"
  commit-fixes:
    description: "For `publish`, commit each verified fix to the branch of Renovate or Dependabot. It needs `contents: write`."
    default: "false"
  comment-on:
    description: For `publish`, the pull request or issue that gets the comment. By default, the run's pull request.
    default: ""
  github-token:
    description: For `publish`, the token that writes. No other command is given it.
    default: ${{ github.token }}

outputs:
  verdict:
    description: The verdict of `pull` or `check`. Empty if it could not do its job.
    value: ${{ steps.verify.outputs.verdict }}
  state:
    description: "`clear`, `failing`, `at-risk`, `awaiting-review` or `not-covered`."
    value: ${{ steps.verify.outputs.state }}
  results:
    description: The path of the results file.
    value: ${{ steps.verify.outputs.results }}

runs:
  using: composite
  steps:
    # A commit that `npm run release` made has dist/ in it. Any other is built, and the build is kept in the cache.
    - name: Look for a build
      id: build
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        source=$(find . -name .git -prune -o -name node_modules -prune -o -type f -print | sort | git hash-object --stdin-paths)
        {
          echo "folder=$(pwd -P)"
          echo "key=headwater-$RUNNER_OS-$RUNNER_ARCH-$(node --version)-$(git hash-object --stdin <<<"$source")"
          if [ -f dist/action.js ]; then echo released=true; fi
        } >>"$GITHUB_OUTPUT"

    # Any job of the repository can write to the cache, so the job that holds a write token takes no code from it.
    - name: Restore the build
      id: cache
      if: inputs.command != 'publish' && steps.build.outputs.released != 'true'
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.build.outputs.key }}
        path: |
          ${{ steps.build.outputs.folder }}/dist
          ${{ steps.build.outputs.folder }}/node_modules

    # From the lockfile, with no dependency's install script.
    - name: Install Headwater
      if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        if [ -f dist/action.js ]; then
          npm ci --ignore-scripts --omit=dev --no-audit --no-fund
        else
          npm ci --ignore-scripts --include=dev --no-audit --no-fund
          npm run build
          npm prune --ignore-scripts --omit=dev --no-audit --no-fund
        fi

    # Before any of the repository's code has run.
    - name: Save the build
      if: steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.build.outputs.key }}
        path: |
          ${{ steps.build.outputs.folder }}/dist
          ${{ steps.build.outputs.folder }}/node_modules

    # A runner of your own outlives the job, so its kernel settings are left to you.
    - name: Prepare the sandbox
      if: inputs.command != 'publish' && runner.os == 'Linux' && runner.environment == 'github-hosted'
      shell: bash
      run: |
        if ! command -v bwrap >/dev/null; then
          sudo apt-get update -qq
          sudo apt-get install -y -qq bubblewrap
        fi
        if [ -e /proc/sys/kernel/apparmor_restrict_unprivileged_userns ]; then
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
        fi

    - name: Verify
      id: verify
      if: inputs.command != 'publish'
      shell: bash
      env:
        HEADWATER_URL: ${{ inputs.server }}
        HEADWATER_TOKEN: ${{ inputs.token }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_STRICT: ${{ inputs.strict }}
        INPUT_REPAIR: ${{ inputs.repair }}
        INPUT_ANNOTATE: ${{ inputs.annotate }}
      run: node "$GITHUB_ACTION_PATH/dist/action.js"

    - name: Upload the results
      if: ${{ !cancelled() && steps.verify.outputs.results != '' }}
      uses: actions/upload-artifact@v6
      with:
        name: ${{ inputs.artifact }}
        path: ${{ steps.verify.outputs.results }}
        overwrite: true

    - name: Download the results
      if: inputs.command == 'publish'
      uses: actions/download-artifact@v7
      with:
        name: ${{ inputs.artifact }}
        path: ${{ runner.temp }}/headwater-results

    - name: Publish
      if: inputs.command == 'publish'
      shell: bash
      env:
        GITHUB_TOKEN: ${{ inputs.github-token }}
        INPUT_COMMAND: ${{ inputs.command }}
        INPUT_RESULTS: ${{ runner.temp }}/headwater-results/results.json
        INPUT_DRAFT_PULL_REQUESTS: ${{ inputs.draft-pull-requests }}
        INPUT_COMMIT_FIXES: ${{ inputs.commit-fixes }}
        INPUT_COMMENT_ON: ${{ inputs.comment-on }}
      run: node "$GITHUB_ACTION_PATH/dist/action.js"
