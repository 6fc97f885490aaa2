import fs from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { SETTINGS, sandbox } from "../../support/sandbox.js";

const ORIGINAL = '{\n  "hooks": {},\n  "permissions": { "deny": ["Read(.env)"] }\n}\n';

export function filesOf(name) {
  return JSON.parse(
    brotliDecompressSync(fs.readFileSync(new URL(`${name}.json.br`, import.meta.url))),
  );
}

/** A project and a home with an install of that format, and their tree before it. */
export function oldInstall(format) {
  const box = sandbox({ [SETTINGS]: ORIGINAL, "~/.claude/bash-log.jsonl": "{}\n" });
  const before = box.tree();
  const install = () => {
    for (const [name, text] of Object.entries(filesOf(format)))
      box.write(name, text.replaceAll("<project>", box.root));
  };
  install();
  return { box, before, install };
}
