import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { type MangleOptions, minify } from "terser";
import { licenceNotices } from "./licences.ts";

const SINGLE_QUOTES = 1;

export function loaderName(library: string): string {
  return `load_${library.replace(/\W/g, "_")}`;
}

/** The shell parser is half of a guard, and only fits with the names of its internals shortened too. */
function manglingFor(library: string, used: string[]): MangleOptions {
  if (library !== "unbash") return {};
  const publicNames =
    readFileSync("node_modules/unbash/dist/types.d.ts", "utf8").match(/\w+/g) ?? [];
  return { properties: { regex: /^_[a-z]|[a-z][A-Z]/, reserved: [...publicNames, ...used] } };
}

/** A minified library with its licence, inside a function that loads it once. */
export async function bundleLibrary(library: string, used: string[]): Promise<string> {
  const { outputFiles, metafile } = await build({
    stdin: {
      contents: `import { ${used.map((name) => `${name} as $${name}`)} } from "${library}";
        module.exports = { ${used.map((name) => `${name}: $${name}`)} };`,
      resolveDir: ".",
    },
    bundle: true,
    write: false,
    format: "cjs",
    platform: "node",
    target: "node16.14",
    minifySyntax: true,
    logOverride: { "commonjs-variable-in-esm": "silent" },
    metafile: true,
  });
  const { code = "" } = await minify(outputFiles[0]?.text ?? "", {
    toplevel: true,
    ecma: 2020,
    compress: { passes: 2 },
    mangle: { ...manglingFor(library, used), reserved: ["$"] },
    format: { comments: false, ascii_only: true, quote_style: SINGLE_QUOTES },
  });
  // The one long name that a lexer repeats hundreds of times.
  const body = `"use strict";const $="charCodeAt";${code.replace(/(?<!\?)\.charCodeAt\(/g, () => "[$](")}`;
  const loader = loaderName(library);
  return [
    `/*\n${licenceNotices(Object.keys(metafile.inputs))}*/`,
    `function ${loader}() {`,
    `if (${loader}.exports) return ${loader}.exports;`,
    "const module = {};",
    // As a string it costs nothing until it is needed. As code, every run would have to parse it.
    `new Function("module", "require", ${JSON.stringify(body)})(module, require);`,
    `return (${loader}.exports = module.exports);`,
    "}\n",
  ].join("\n");
}
