import { join } from "node:path";
import { attempt } from "../base/errors.ts";
import { readExactly } from "../base/read-file.ts";
import type { Scope } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";

// How a project indents its JSON, so that a new file passes its formatter.

const PRETTIER = ["", ".json", ".yaml", ".yml", ".json5", ".toml", ".js", ".cjs", ".mjs"].map(
  (type) => `.prettierrc${type}`,
);
const WITH_PRETTIERS_OPTIONS = [
  ...PRETTIER,
  ...["js", "cjs", "mjs", "ts"].map((type) => `prettier.config.${type}`),
  ".oxfmtrc.json",
  ".oxfmtrc.jsonc",
  "package.json",
];

export function indentOf({ project, git }: Workspace, scope: Scope): string | undefined {
  if (scope === "user") return undefined;
  const textOf = (names: string[]): string =>
    [project, git?.root ?? project]
      .flatMap((root) => names.map((name) => attempt(() => readExactly(join(root, name))) ?? ""))
      .join("\n");
  const said = (text: string, tabs: RegExp, width: RegExp): string | undefined =>
    tabs.test(text) ? "\t" : " ".repeat(Number(width.exec(text)?.[1] ?? 0)) || undefined;

  const biome = textOf(["biome.json", "biome.jsonc"]);
  const sections = textOf([".editorconfig"])
    .split(/^(?=\[)/m)
    .filter((section) => /^\[(?:\*|.*\bjson\b.*)\]/.test(section));
  const editor =
    said(sections.at(-1) ?? "", /indent_style *= *tab/, /indent_size *= *(\d)/) ??
    said(sections[0] ?? "", /indent_style *= *tab/, /indent_size *= *(\d)/);
  const byBiome = /"indentStyle": *"space"/.test(biome)
    ? " ".repeat(Number(/"indentWidth": *(\d)/.exec(biome)?.[1] ?? 2))
    : (editor ?? "\t");
  return (
    said(textOf(WITH_PRETTIERS_OPTIONS), /useTabs["']? *[:=] *true/, /tabWidth["']? *[:=] *(\d)/) ??
    (biome.trim() && !/"formatter": *\{\s*"enabled": *false/.test(biome) ? byBiome : editor) ??
    /^(?:\t| +)(?=")/m.exec(
      textOf(["package.json", "composer.json", "deno.json", "tsconfig.json"]),
    )?.[0]
  );
}
