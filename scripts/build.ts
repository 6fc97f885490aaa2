import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { RECIPES } from "../recipes/index.ts";
import { bundleHook } from "./bundle-hook.ts";
import { licenceNotices } from "./licences.ts";

rmSync("dist", { recursive: true, force: true });

mkdirSync("dist/hooks", { recursive: true });
writeFileSync("dist/hooks/package.json", "{}\n");
for (const recipe of RECIPES) {
  writeFileSync(`dist/hooks/${recipe.name}`, await bundleHook(recipe), { mode: 0o755 });
}

// With its libraries bundled, a cold `npx hookkit` downloads one small package.
const { metafile } = await build({
  entryPoints: ["src/cli/main.ts"],
  outdir: "dist/cli",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // jsonc-parser's CommonJS build hides its own imports from a bundler.
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  metafile: true,
});
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", licenceNotices(Object.keys(metafile.inputs)));
