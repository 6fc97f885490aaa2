#!/usr/bin/env node
// CommonJS and plain syntax, so that an old Node gets as far as the message.
const needed = require("../package.json").engines.node;
const [major, minor] = process.versions.node.split(".").map(Number);

// Node 21 got `util.styleText` later than Node 20 did.
if (major < 20 || (major === 20 && minor < 17) || (major === 21 && minor < 7)) {
  console.error(`hookkit needs Node ${needed}, and this is ${process.versions.node}.`);
  process.exitCode = 1;
} else {
  require("../dist/cli/loader.cjs").requireFrom(__dirname, require)("../dist/cli/main.cjs");
}
