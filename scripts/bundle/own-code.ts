import { posix, resolve } from "node:path";
import { type BuildOptions, build, type OnResolveArgs, type Plugin } from "esbuild";
import { AS_COMMON_JS } from "./common-js.ts";

// hookkit's own code is installed to be read, so its imports and exports stay as a person writes them.

export const FOR_HOOKS = {
  ...AS_COMMON_JS,
  write: false,
  target: "node16.14",
  // That Node lacks it, and in CommonJS the two are the same.
  define: { "process.getBuiltinModule": "require" },
} as const satisfies BuildOptions;

export interface OwnCode {
  /** The file's main code, which imports from the repository's root. */
  main: string;
  /** Where the file will lie, from the installed folder. */
  folder: string;
  /** The installed file that serves an import. Nothing for code that belongs in this one. */
  fileFor(specifier: string, from: string): Promise<{ path: string }> | undefined;
  plugins?: Plugin[];
}

export async function bundleOwnCode(code: OwnCode): Promise<string> {
  // A first pass shows which of the imported names the source uses.
  const everything = { treeShaking: false, ignoreAnnotations: true };
  const draft = await bundle(code, { ...everything, plugins: [leaveToRequire(code)] });
  const used = new Set(draft.match(/(?<=\bimport_\w+\.)\w+/g));
  const linking = [importByName(code, used), leaveToRequire(code)];
  return bundle(code, { plugins: [...linking, ...(code.plugins ?? [])] });
}

async function bundle({ main }: OwnCode, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    ...FOR_HOOKS,
    stdin: { contents: `"use strict"; ${main}`, resolveDir: ".", sourcefile: "main" },
    legalComments: "inline",
    // The main code may set `module.exports`.
    logOverride: { "commonjs-variable-in-esm": "silent" },
  });
  return outputFiles[0]?.text ?? "";
}

/** What the installed file passes to `require` for an import, unless that is bundled. */
async function requiredAs(
  { path, resolveDir }: OnResolveArgs,
  { folder, fileFor }: OwnCode,
): Promise<string | undefined> {
  if (path.startsWith("node:")) return path;
  const file = await fileFor(path, resolveDir);
  return file && `./${posix.relative(folder, file.path)}`;
}

function leaveToRequire(code: OwnCode): Plugin {
  return {
    name: "leave-to-require",
    setup({ onResolve }) {
      onResolve({ filter: /./ }, async (request) => {
        const path = await requiredAs(request, code);
        return path ? { path, external: true } : undefined;
      });
    },
  };
}

/** Gives `const { git } = require(…)` and `git(…)`, where esbuild would write `(0, import_x.git)(…)`. */
function importByName(code: OwnCode, used: Set<string>): Plugin {
  return {
    name: "import-by-name",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /./, namespace: "from" }, ({ path }) => ({ path, external: true }));
      onResolve({ filter: /^node:|\.ts$/ }, async (request) => {
        const path = request.kind === "import-statement" && (await requiredAs(request, code));
        if (!path) return undefined;
        const source = path === request.path ? path : resolve(request.resolveDir, request.path);
        return { path, namespace: "from", pluginData: source };
      });
      onLoad({ filter: /./, namespace: "from" }, async ({ path, pluginData: source }) => {
        const names = (await exportsOf(source)).filter((name) => used.has(name));
        const whole = `export default /* @__PURE__ */ (() => require("${path}"))();`;
        return { contents: `export const ${inBraces(names)} = require("${path}"); ${whole}` };
      });
    },
  };
}

export async function exportsOf(source: string): Promise<string[]> {
  return Object.keys(await import(source)).filter((name) => name !== "default");
}

/** esbuild keeps a line break after the brace, and then puts each name on its own line. */
export function inBraces(names: string[]): string {
  return names.length > 4 ? `{\n${names}\n}` : `{ ${names} }`;
}
