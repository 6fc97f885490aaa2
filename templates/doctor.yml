# Copy this to .github/workflows/hooks.yml, and add hookkit to your devDependencies.
name: hooks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  doctor:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      # --no-install keeps to the version in your lock file. Name the recipes that your team relies on.
      - run: npx --no-install hookkit doctor --strict --require protect-files,block-rm-rf
