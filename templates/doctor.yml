# Copy this to .github/workflows/hooks.yml. It works in a repository of any language.
name: hooks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  doctor:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # OWNER/hookkit is a placeholder: put in the repository that you got hookkit from, and a commit of it.
      - uses: OWNER/hookkit@main
        with:
          # The recipes that your team relies on.
          require: protect-files
