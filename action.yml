name: Validate Go game records
description: Checks what a pull request does to a database of games, and fails on a new fault or a loss.

inputs:
  paths:
    description: The files, folders or archives to check, one a line.
    default: .
  baseline:
    description: A file of known findings, as `sgfkit validate --write-baseline` writes it.
    default: ""
  args:
    description: >-
      Further flags for `sgfkit validate`, such as `--check-scores`. With `--format` or `-o`, as in `-o sgfkit.sarif`,
      the findings are written so and not as annotations.
    default: ""
  since:
    description: >-
      The branch, tag or commit to compare with. The default is the base of a pull request. With `none`, and for other
      events, every game is checked and nothing is compared.
    default: ""
  accept-losses:
    description: With `true`, losses are listed but do not fail the check.
    default: "false"
  release-url:
    description: The address of a folder that holds the release's archives and checksums, if you keep your own copy.
    default: ""

runs:
  using: composite
  steps:
    - id: locate
      shell: bash
      run: python3 "$GITHUB_ACTION_PATH/.ci/action.py" locate >> "$GITHUB_OUTPUT"
      env:
        SGFKIT_RELEASE_URL: ${{ inputs.release-url }}
        SGFKIT_REPOSITORY: ${{ github.action_repository }}
        SGFKIT_REF: ${{ github.action_ref }}
    - id: cache
      uses: actions/cache/restore@v5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.folder }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: python3 "$GITHUB_ACTION_PATH/.ci/action.py" install
      env:
        SGFKIT_RELEASE_URL: ${{ steps.locate.outputs.url }}
    # It is saved now, because a job that finds a fault fails and would save nothing at its end.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        key: ${{ steps.locate.outputs.key }}
        path: ${{ steps.locate.outputs.folder }}
    - shell: bash
      run: python3 "$GITHUB_ACTION_PATH/.ci/action.py" validate
      env:
        SGFKIT_PATHS: ${{ inputs.paths }}
        SGFKIT_BASELINE: ${{ inputs.baseline }}
        SGFKIT_ARGS: ${{ inputs.args }}
        SGFKIT_SINCE: ${{ inputs.since }}
        SGFKIT_BASE_BRANCH: ${{ github.base_ref || github.event.merge_group.base_ref }}
        SGFKIT_ACCEPT_LOSSES: ${{ inputs.accept-losses }}
