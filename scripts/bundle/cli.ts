import { build } from "esbuild";
import { AS_COMMON_JS } from "./common-js.ts";

// The CLI is built as CommonJS, which starts sooner than a graph of ES modules. With its libraries
// bundled, a cold `npx hookkit` downloads one small package.

/** Writes the CLI, and gives the files that went into it. */
export async function bundleCli(): Promise<string[]> {
  const { metafile } = await build({
    ...AS_COMMON_JS,
    entryPoints: {
      main: "src/cli/main.ts",
      loader: "src/run/loader.ts",
      testing: "src/testing.ts",
    },
    outdir: "dist/cli",
    outExtension: { ".js": ".cjs" },
    target: "node20",
    minifyWhitespace: true,
    minifySyntax: true,
    define: { "import.meta.url": "moduleUrl" },
    banner: {
      js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename);',
    },
  });
  return Object.keys(metafile.inputs);
}
