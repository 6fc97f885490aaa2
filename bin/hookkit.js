#!/usr/bin/env node
// CommonJS and plain syntax, so that an old Node gets as far as the message.
const needed = require("../package.json").engines.node.replace(">=", "");

// Not `localeCompare`, whose first call takes a fifth of the time of `hookkit list`.
function rank(version) {
  const [major, minor] = version.split(".").map(Number);
  return major * 1000 + minor;
}

if (rank(process.versions.node) < rank(needed)) {
  console.error(`hookkit needs Node ${needed} or later, and this is ${process.versions.node}.`);
  process.exitCode = 1;
} else {
  require("../dist/cli/loader.cjs").requireFrom(__dirname, require)("../dist/cli/main.cjs");
}
