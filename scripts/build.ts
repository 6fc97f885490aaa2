import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { RECIPES } from "../recipes/index.ts";
import { bundleCli } from "./bundle-cli.ts";
import { bundleHook } from "./bundle-hook.ts";
import { licenceNotices } from "./licences.ts";

rmSync("dist", { recursive: true, force: true });

mkdirSync("dist/hooks", { recursive: true });
writeFileSync("dist/hooks/package.json", "{}\n");
for (const recipe of RECIPES) {
  writeFileSync(`dist/hooks/${recipe.name}`, await bundleHook(recipe), { mode: 0o755 });
}

writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices(await bundleCli()));
