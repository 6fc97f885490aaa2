import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { bundleCli } from "./bundle/cli.ts";
import { bundleFolder } from "./bundle/folder.ts";
import { licenceNotices } from "./bundle/licences.ts";

function write(path: string, text: string): void {
  mkdirSync(dirname(`dist/${path}`), { recursive: true });
  writeFileSync(`dist/${path}`, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
}

rmSync("dist", { recursive: true, force: true });

const [folder, inCli] = await Promise.all([bundleFolder(), bundleCli()]);
// dist/folder is laid out as an installed folder is.
for (const [path, text] of folder) write(`folder/${path}`, text);
write("folder/package.json", "{}\n");
write("cli/testing.d.cts", readFileSync("src/run/public.ts", "utf8"));
write("THIRD-PARTY-NOTICES.txt", licenceNotices(inCli));
