import { existsSync, readdirSync } from "node:fs";
import { basename, resolve } from "node:path";
import { build, type Plugin } from "esbuild";

// The CLI is built as CommonJS, which starts sooner than a graph of ES modules. With its libraries
// bundled, a cold `npx hookkit` downloads one small package.

const DOCTOR = "src/cli/commands/doctor.ts";

/** Modules with a file of their own. Each holds its own copy of whatever else it imports. */
const SEPARATE = [
  // These bring large libraries that most runs do not need.
  DOCTOR,
  "src/cli/commands/test.ts",
  "src/cli/diff.ts",
  "src/cli/prompts.ts",
  "src/install/lock.ts",
  "src/documents/frontmatter.ts",
  "src/documents/toml.ts",
  ...readdirSync("src/agents")
    .map((agent) => `src/agents/${agent}/simulator.ts`)
    .filter(existsSync),
  // This must not be copied, or `instanceof` would fail between files.
  "src/base/refusal.ts",
];

/** Every agent has files of the same names, so theirs start with the agent's. */
function outputName(file: string): string {
  const agent = /^src\/agents\/(\w+)\//.exec(file)?.[1];
  return (agent ? `${agent}-` : "") + basename(file, ".ts");
}

const keepSeparate: Plugin = {
  name: "keep-separate",
  setup({ onResolve }) {
    onResolve({ filter: /^\..*\.ts$/ }, ({ path, resolveDir }) => {
      const file = SEPARATE.find((each) => resolve(each) === resolve(resolveDir, path));
      return file ? { path: `./${outputName(file)}.cjs`, external: true } : undefined;
    });
  },
};

/** Every file that has the agents would get their rules too, and only doctor's runs them. */
const withoutRules: Plugin = {
  name: "without-rules",
  setup({ onLoad }) {
    onLoad({ filter: /agents[\\/]\w+[\\/]rules[\\/]index\.ts$/ }, () => ({
      contents: `export const rules = []; throw new Error("Run rules through ${DOCTOR}");`,
    }));
  },
};

/** Writes the CLI, and gives the files that went into it. */
export async function bundleCli(): Promise<string[]> {
  const others = ["src/cli/main.ts", ...SEPARATE].filter((file) => file !== DOCTOR);
  const inputs = await Promise.all([bundle([DOCTOR], []), bundle(others, [withoutRules])]);
  return [...new Set(inputs.flat())];
}

async function bundle(files: string[], plugins: Plugin[]): Promise<string[]> {
  const { metafile } = await build({
    entryPoints: files.map((file) => ({
      in: resolve(file),
      out: outputName(file),
    })),
    outdir: "dist/cli",
    outExtension: { ".js": ".cjs" },
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    supported: { "dynamic-import": false },
    // jsonc-parser's CommonJS build hides its own imports from a bundler.
    mainFields: ["module", "main"],
    minifyWhitespace: true,
    minifySyntax: true,
    define: { "import.meta.url": "moduleUrl" },
    banner: {
      js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename);',
    },
    plugins: [keepSeparate, ...plugins],
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
