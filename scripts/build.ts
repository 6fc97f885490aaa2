import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { RECIPES } from "../recipes/index.ts";
import type { Recipe } from "../src/api.ts";
import { bundleCli } from "./bundle/cli.ts";
import { bundleFront } from "./bundle/front.ts";
import { libFiles } from "./bundle/lib.ts";
import { licenceNotices } from "./bundle/licences.ts";
import { bundleScript } from "./bundle/script.ts";

function write(path: string, text: string, mode = 0o644): void {
  mkdirSync(dirname(`dist/${path}`), { recursive: true });
  writeFileSync(`dist/${path}`, text, { mode });
}

rmSync("dist", { recursive: true, force: true });

// dist/hooks is laid out as an installed folder is.
write("hooks/package.json", "{}\n");
const scripts = new Map<Recipe, string>();
for (const recipe of RECIPES) scripts.set(recipe, await bundleScript(recipe));
for (const [{ name }, text] of scripts) write(`hooks/${name}`, text, 0o755);
write("hooks/lib/front", await bundleFront(scripts));
for (const { path, text } of await libFiles()) write(`hooks/${path}`, text);

write("THIRD-PARTY-NOTICES.txt", licenceNotices(await bundleCli()));
