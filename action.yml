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
    - uses: actions/setup-node@v7
      with:
        node-version: 24
        package-manager-cache: false

    # From this action's own checkout and lock file. The name hookkit is never asked of a registry.
    - name: Build hookkit
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run --silent build

    - name: Check the hooks
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        REQUIRE: ${{ inputs.require }}
        STRICT: ${{ inputs.strict }}
      run: |
        flags=(doctor)
        if [ "$STRICT" = true ]; then flags+=(--strict); fi
        if [ -n "$REQUIRE" ]; then flags+=(--require "$REQUIRE"); fi
        node "$GITHUB_ACTION_PATH/bin/hookkit.js" "${flags[@]}"
