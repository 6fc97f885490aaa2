import { sandbox } from "../support/sandbox.js";

/** A committed project with Prettier, and tests that fail while a file named `broken` exists. */
export function shop(options) {
  const box = sandbox(
    {
      "package.json": { type: "module", scripts: { test: "node check.js" } },
      "check.js": `import fs from "node:fs";\nif (fs.existsSync("broken")) throw new Error("THE CART IS BROKEN");\n`,
      ".gitignore": "node_modules\n",
      "build/keep": "x\n",
      "sub/build/keep": "x\n",
      "~/bin/notify-send": '#!/bin/sh\nprintf "%s\\n" "$@" >> "$HOME/notified"\n',
    },
    { folder: "it's $a shop", ...options },
  );
  box.install("prettier");
  box.commit("Open the shop");
  return box;
}
