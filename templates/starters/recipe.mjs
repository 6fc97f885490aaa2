// A hookkit recipe. It needs no build, and runs in every agent.
// Try it: hookkit test --recipe NAME
// After you add a handler or an option, run: hookkit update

/** @type {import("hookkit").Recipe} */
export default {
  summary: "Keeps frozen files unchanged",
  options: {
    frozen: {
      type: "list",
      default: ["*.frozen"],
      summary: "Gitignore-style patterns",
    },
  },
  examples: {
    deny: [{ write: "prices.frozen" }, { bash: "rm prices.frozen" }],
    pass: [{ write: "notes.md" }, { bash: "cat prices.frozen" }],
  },
  before: {
    change({ changes }, { options, matches }) {
      const found = changes.find(({ path }) => matches(path, options.frozen));
      if (found) return { deny: `${found.path} is frozen. Ask the user.` };
    },
  },
};
