#!/usr/bin/env node
// CommonJS and plain syntax, so that an old Node gets as far as the message.
const needed = require("../package.json").engines.node.replace(">=", "");

if (process.versions.node.localeCompare(needed, "en", { numeric: true }) < 0) {
  console.error(`hookkit needs Node ${needed} or later, and this is ${process.versions.node}.`);
  process.exitCode = 1;
} else {
  require("../dist/cli/loader.cjs").requireFrom(__dirname, require)("../dist/cli/main.cjs");
}
