name: hookkit doctor
description: Fail when a coding agent's hook cannot do its job

inputs:
  require:
    description: Recipes that the project must share, separated by commas
    default: ""
  strict:
    description: Fail on warnings too
    default: "true"
  working-directory:
    description: The project's folder, if it is not the repository's root
    default: "."

runs:
  using: composite
  steps:
    - name: Note the job's PATH
      id: job
      shell: bash
      run: echo "path=$(cygpath -pw "$PATH" 2>/dev/null || echo "$PATH")" >> "$GITHUB_OUTPUT"

    - uses: actions/setup-node@v7
      with:
        node-version: 24
        package-manager-cache: false

    # From this action's own checkout and lock file. The name hookkit is never asked of a registry.
    # The job's PATH goes in front again, so that later steps keep their own Node.
    - name: Build hookkit
      id: build
      shell: bash
      working-directory: ${{ github.action_path }}
      env:
        JOB_PATH: ${{ steps.job.outputs.path }}
      run: |
        echo "$JOB_PATH" >> "$GITHUB_PATH"
        echo "node=$(command -v node)" >> "$GITHUB_OUTPUT"
        npm ci --include=dev --ignore-scripts --no-audit --no-fund
        npm run --silent build

    - name: Check the hooks
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        NODE: ${{ steps.build.outputs.node }}
        REQUIRE: ${{ inputs.require }}
        STRICT: ${{ inputs.strict }}
      run: |
        hookkit=("${NODE:-node}" "$GITHUB_ACTION_PATH/bin/hookkit.js")
        flags=()
        if [ "$STRICT" = true ]; then flags+=(--strict); fi
        if [ -n "$REQUIRE" ]; then flags+=(--require "$REQUIRE"); fi
        status=0
        "${hookkit[@]}" update --check || status=$?
        "${hookkit[@]}" doctor "${flags[@]}"
        exit "$status"
