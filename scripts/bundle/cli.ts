import { type BuildOptions, build, type Plugin } from "esbuild";
import { AS_COMMON_JS } from "./common-js.ts";

// The CLI is built as CommonJS, which starts sooner than a graph of ES modules. With its libraries
// bundled, a cold `npx hookkit` downloads one small package.

/** Large libraries that most runs do not need. Each has a file of its own, with only these names. */
const APART: Record<string, string> = {
  "@inquirer/prompts": "{ checkbox, select }",
  diff: "{ structuredPatch }",
  execa: "{ execa }",
  "proper-lockfile": "{ lock }",
  "smol-toml": "{ parse, TomlError }",
  unbash: "*",
  yaml: "*",
};

const FOR_CLI = {
  ...AS_COMMON_JS,
  target: "node20",
  minifyWhitespace: true,
  minifySyntax: true,
  define: { "import.meta.url": "moduleUrl" },
  banner: { js: '"use strict"; const moduleUrl = require("node:url").pathToFileURL(__filename);' },
} as const satisfies BuildOptions;

function fileOf(library: string): string {
  return `${library.replace(/\W+/g, "-").replace(/^-/, "")}.cjs`;
}

const keepApart: Plugin = {
  name: "keep-apart",
  setup({ onResolve }) {
    onResolve({ filter: /^[^.]/ }, ({ path }) =>
      path in APART ? { path: `./${fileOf(path)}`, external: true } : undefined,
    );
  },
};

/** Writes the CLI, and gives the files that went into it. */
export async function bundleCli(): Promise<string[]> {
  const results = await Promise.all([
    build({
      ...FOR_CLI,
      entryPoints: ["src/cli/main.ts"],
      outfile: "dist/cli/main.cjs",
      plugins: [keepApart],
    }),
    build({
      ...FOR_CLI,
      banner: {},
      entryPoints: ["src/run/loader.ts"],
      outfile: "dist/cli/loader.cjs",
    }),
    ...Object.entries(APART).map(([library, names]) =>
      build({
        ...FOR_CLI,
        stdin: { contents: `export ${names} from "${library}";`, resolveDir: "." },
        outfile: `dist/cli/${fileOf(library)}`,
      }),
    ),
  ]);
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
