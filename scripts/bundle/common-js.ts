import type { BuildOptions } from "esbuild";

/** How both the CLI and the hooks are bundled. */
export const AS_COMMON_JS = {
  bundle: true,
  format: "cjs",
  platform: "node",
  // `import()` then becomes a `require` that happens only when it is reached.
  supported: { "dynamic-import": false },
  // jsonc-parser's CommonJS build hides its own imports from a bundler.
  mainFields: ["module", "main"],
  metafile: true,
} as const satisfies BuildOptions;
