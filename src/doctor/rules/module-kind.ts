import { dirname, extname, join } from "node:path";
import { attempt } from "../../base/errors.ts";
import { kindOf, upward } from "../../base/files.ts";
import { readExactly } from "../../base/read-file.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import type { Code } from "../code/code.ts";
import { is, type Token } from "../code/tokens.ts";
import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";

type Kind = "module" | "commonjs";

const EXPORTS = /^(?:module\.exports\b|exports\.)/;

/** How Node loads a file, and the package.json that says so. With no "type" it goes by the code. */
function declaredKind(file: string): { kind: Kind; manifest?: string } | undefined {
  const extension = extname(file);
  if (extension === ".mjs") return { kind: "module" };
  if (extension === ".cjs") return { kind: "commonjs" };
  if (extension !== ".js") return undefined;
  const manifests = upward(dirname(file)).map((folder) => join(folder, "package.json"));
  const manifest = manifests.find((path) => kindOf(path) === "file") ?? "";
  const kind: unknown = attempt(() => JSON.parse(readExactly(manifest, 1)?.trim() ?? "").type);
  return kind === "module" || kind === "commonjs" ? { kind, manifest } : undefined;
}

function moduleSyntax({ tokens, text }: Code): Token | undefined {
  return tokens.find((token, at) => {
    if (token.kind !== "word" || is(tokens[at - 1], ".")) return false;
    if (/^import\.meta\b/.test(token.text)) return true;
    if (token.inside >= 0 || is(tokens[at + 1], "(", ":", "=")) return false;
    if (!is(token, "await")) return is(token, "import", "export");
    // `async () => await a` has no braces around it.
    return !text.slice(Math.max(0, token.offset - 200), token.offset).includes("=>");
  });
}

function commonJsSyntax({ tokens, text }: Code): Token | undefined {
  // A module may make its own `require`, or check for one.
  if (
    /createRequire|typeof (?:require|module)|(?:const|let|var|function) (?:require|exports)\b/.test(
      text,
    )
  ) {
    return undefined;
  }
  const definesFolder = /__(?:dir|file)name ?=|typeof __/.test(text);
  return tokens.find((token, at) => {
    if (is(tokens[at - 1], ".")) return false;
    const isCall = is(token, "require") && is(tokens[at + 1], "(");
    return (
      isCall ||
      (is(token, "__dirname", "__filename") && !definesFolder) ||
      (token.inside < 0 && token.kind === "word" && EXPORTS.test(token.text))
    );
  });
}

function check(workspace: Workspace, code: Code): Finding | undefined {
  const { kind, manifest } = (code.file && declaredKind(code.file)) || {};
  const token = kind === "module" ? commonJsSyntax(code) : kind && moduleSyntax(code);
  if (!token) return undefined;
  const why = manifest ? `"type": "${kind}" in ${shown(workspace, manifest)}` : "Its extension";
  const made = kind === "module" ? "an ES module" : "CommonJS";
  return {
    // Inside a function, a branch or a call, it may not be reached.
    severity: token.inside < 0 ? "error" : "warning",
    at: code.placeOf(token.offset),
    message: `${why} makes this file ${made}, so Node stops at \`${token.text}\``,
    fix: `Rename it to end in ${kind === "module" ? ".cjs" : ".mjs"}.`,
  };
}

export const moduleKind: Rule = {
  name: "module-kind",
  summary: "A script is not the kind of module that Node takes it for",
  check({ workspace, hooks }) {
    const scripts = new Set(hooks.flatMap((hook) => hook.scripts));
    const codes = new Set([...scripts].flatMap(({ parts }) => parts.map(({ code }) => code)));
    return [...codes]
      .filter(({ runner }) => runner === "node" || runner === "nodejs")
      .flatMap((code) => check(workspace, code) ?? []);
  },
};
