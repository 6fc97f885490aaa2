import { resolve } from "node:path";
import { build } from "esbuild";
import { libFileName } from "../../src/install/lib-files.ts";
import { licenceNotices } from "./licences.ts";
import { bundleOwnCode, exportsOf, FOR_HOOKS, inBraces } from "./own-code.ts";

// lib/ holds what the recipes share: hookkit's own parts, readable, and libraries in vendor/.

/** Each part's name, by its index. */
const PARTS = new Map([
  [resolve("src/run/loader.ts"), "loader"],
  [resolve("src/api.ts"), "runtime"],
  [resolve("src/base/index.ts"), "base"],
  [resolve("src/run/guard/index.ts"), "guard"],
  [resolve("src/saves/index.ts"), "saves"],
  [resolve("src/secrets/index.ts"), "secrets"],
  [resolve("src/agents/wires.ts"), "agents"],
  [resolve("src/shell/index.ts"), "shell"],
]);

/** Libraries of which hooks use so little that the rest is left out. */
const ONLY: Record<string, string[]> = {
  "jsonc-parser": ["parse"],
  unbash: ["parse", "forEachChild"],
  "package-manager-detector/detect": ["detect"],
};

export interface LibFile {
  /** From the installed folder. */
  path: string;
  text: string;
}

const files = new Map<string, Promise<LibFile>>();

/** Every file that has been asked for so far. */
export function libFiles(): Promise<LibFile[]> {
  return Promise.all(files.values());
}

/** The file of lib/ that serves an import. Nothing for code that belongs in the importer's own. */
export function libFileFor(specifier: string, from: string): Promise<LibFile> | undefined {
  const isLibrary = !specifier.endsWith(".ts") && !specifier.startsWith(".");
  const key = isLibrary ? specifier : resolve(from, specifier);
  const part = PARTS.get(key);
  if (!isLibrary && !part) return undefined;
  const file = files.get(key) ?? (part ? bundlePart(key, part) : bundleLibrary(specifier));
  files.set(key, file);
  return file;
}

async function bundlePart(index: string, name: string): Promise<LibFile> {
  const names = inBraces(await exportsOf(index));
  const code = await bundleOwnCode({
    main: `import ${names} from ${JSON.stringify(index)}; module.exports = ${names};`,
    folder: "lib",
    fileFor: (specifier, from) => (specifier === index ? undefined : libFileFor(specifier, from)),
  });
  const text = `// Part of hookkit (MIT licence). Its name holds a hash of its text.\n${code}`;
  return { path: libFileName(`lib/${name}`, text), text };
}

async function bundleLibrary(specifier: string): Promise<LibFile> {
  const only = ONLY[specifier];
  const { outputFiles, metafile } = await build({
    ...FOR_HOOKS,
    ...(only
      ? { stdin: { contents: `export { ${only} } from "${specifier}";`, resolveDir: "." } }
      : { entryPoints: [specifier] }),
    minify: true,
    lineLimit: 200,
    legalComments: "none",
  });
  const text = `/*\n${licenceNotices(Object.keys(metafile.inputs))}*/\n${outputFiles[0]?.text}`;
  return { path: libFileName(`lib/vendor/${specifier.split("/")[0]}`, text), text };
}
