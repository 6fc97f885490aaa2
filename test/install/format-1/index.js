import fs from "node:fs";
import { brotliDecompressSync } from "node:zlib";
import { SETTINGS, sandbox } from "../../support/sandbox.js";

const ORIGINAL = '{\n  "hooks": {},\n  "permissions": { "deny": ["Read(.env)"] }\n}\n';
const FILES = JSON.parse(
  brotliDecompressSync(fs.readFileSync(new URL("install.json.br", import.meta.url))),
);

/** A project and a home with that install, and their tree before it. */
export function format1() {
  const box = sandbox({ [SETTINGS]: ORIGINAL, "~/.claude/bash-log.jsonl": "{}\n" });
  const before = box.tree();
  for (const [name, text] of Object.entries(FILES))
    box.write(name, text.replaceAll("<project>", box.root));
  return { box, before };
}
