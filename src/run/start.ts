// The installed `start`: it loads the runtime through the cache of compiled code. It is built for
// any Node, so that an old one gets as far as the message.

type Runtime = typeof import("./main.ts");

/** `run` takes over after this exit code: it looks for a newer Node, or judges by itself. */
function giveUp(problem: string): never {
  // biome-ignore lint/style/useNodejsImportProtocol: Node before 14.18 cannot require `node:fs`.
  require("fs").writeSync(2, `hookkit cannot start: ${problem}\n`);
  process.exit(3);
}

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major * 1000 + minor < 16_014) giveUp("it needs Node 16.14 or later.");

import("./loader.ts")
  .then(
    ({ requireFrom }) =>
      requireFrom(__dirname, require, !process.env.HOOKKIT_TRIAL)("./runtime") as Runtime,
  )
  .then(({ main }) => main.bind(undefined, __dirname, (url) => import(url)))
  .then(
    (start) => start(),
    () => giveUp("its files are missing or broken. Restore them with git, or run hookkit update."),
  );
