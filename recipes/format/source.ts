import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { dirname, extname } from "node:path";
import {
  attempt,
  findGitTree,
  forwardSlashes,
  isSamePath,
  pathBelow,
  upward,
} from "../../src/base/index.ts";

const EXTENSIONS = {
  javascript: "js jsx mjs cjs ts tsx mts cts",
  json: "json jsonc",
  css: "css",
  scss: "scss less",
  graphql: "graphql gql",
  component: "vue svelte astro",
  html: "html htm",
  markdown: "md mdx markdown",
  yaml: "yaml yml",
  toml: "toml",
  python: "py pyi",
  go: "go",
  rust: "rs",
  c: "c h cc cpp cxx hh hpp hxx cu cuh m mm",
  shell: "sh bash bats",
  other: "",
};

export type FileLanguage = keyof typeof EXTENSIONS;

export const LANGUAGES = Object.keys(EXTENSIONS) as FileLanguage[];

/** A file that the agent wrote, and that may be formatted. */
export interface SourceText {
  file: string;
  /** From the project's root. */
  name: string;
  root: string;
  text: string;
  language: FileLanguage;
  /** Where its configs may be, nearest first. */
  folders: string[];
}

const NOT_THE_PROJECTS = /(?:^|\/)(?:node_modules|\.git)\/|\.ipynb$/;

// A line of `=======` alone proves nothing: Markdown underlines headings with it.
const CONFLICT_MARKER = /^\uFEFF?(?:<{7,}|>{7,}|\|{7,})(?: |$)/m;

/** Nothing for a file that must stay as it is. */
export function openSource(file: string, root: string): SourceText | undefined {
  const name = nameFrom(root, file);
  if (name === undefined || NOT_THE_PROJECTS.test(name)) return undefined;
  const text = attempt(() => writableText(file));
  if (text === undefined || CONFLICT_MARKER.test(text)) return undefined;
  const folders = configFolders(dirname(file), root);
  const language = languageOf(file, text);
  return isTemplate(text, language) ? undefined : { file, name, root, text, language, folders };
}

/** A formatter reads Helm's `{{ .Name }}` as two maps, and wraps Jinja's tags as if they were prose. */
function isTemplate(text: string, language: FileLanguage): boolean {
  if (language === "html") return /\{\{|\{%|\{#|<%|<\?php/.test(text);
  if (language !== "yaml") return false;
  // GitHub's `${{ … }}` is plain YAML, and so is a tag in a quoted value, as Ansible writes it.
  const bare = text.replace(/(?<=[:-] )(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t\r]*$/gm, "");
  return /(?<!\$)\{\{|\{%|<%/.test(bare) || /\{\{-? ?\./.test(text);
}

/** With forward slashes. Nothing for a file outside the folder. */
export function nameFrom(folder: string, file: string): string | undefined {
  return pathBelow(forwardSlashes(folder), forwardSlashes(file));
}

/** A project may be one package of a repository that keeps its configs at the top. */
export function configFolders(from: string, root: string): string[] {
  const top = findGitTree(root)?.root ?? root;
  const folders = upward(from);
  return folders.slice(0, folders.findIndex((folder) => isSamePath(folder, top)) + 1);
}

function writableText(file: string): string | undefined {
  accessSync(file, constants.W_OK);
  const stats = statSync(file);
  // root may write anything, so the mode counts too.
  if (!stats.isFile() || !(stats.mode & 0o222)) return undefined;
  const bytes = readFileSync(file);
  const text = bytes.toString();
  // Only UTF-8 comes back as the same bytes.
  return bytes.equals(Buffer.from(text)) ? text : undefined;
}

function languageOf(file: string, text: string): FileLanguage {
  const extension = extname(file).slice(1);
  if (extension) {
    return LANGUAGES.find((name) => EXTENSIONS[name].split(" ").includes(extension)) ?? "other";
  }
  if (/^#!.*\b(?:ba|da)?sh\b/.test(text)) return "shell";
  return /^#!.*\bpython/.test(text) ? "python" : "other";
}
