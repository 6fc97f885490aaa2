import { join, resolve } from "node:path";
import { once } from "../base/collections.ts";
import { readExactly, Unreadable } from "../base/read-file.ts";
import { didYouMean } from "../base/suggest.ts";
import { parseJson } from "../settings/documents/json.ts";
import { member, members, type Node } from "../settings/documents/tree.ts";
import { quote } from "../settings/field-types.ts";
import type { Handler } from "../settings/source.ts";
import type { Finding, Severity } from "./finding.ts";
import { bearsOnGuard } from "./guard-health.ts";
import type { Hook } from "./hook.ts";
import type { Subject } from "./rule.ts";

// The file in which a team switches a rule off, or changes its severity.

export const OVERRIDES_FILE = ".hookkit-doctor.json";

export type Level = Severity | "off";
const LEVELS: Level[] = ["off", "info", "warning", "error"];
/** These rules report on `--require`, on guards and on this file itself. */
const FIXED = ["required-recipe", "guard-self-test", "bad-override"];

type Levels = Map<string, Level>;

export interface Overrides {
  everywhere: Levels;
  /** By the absolute path of each script. */
  byScript: Map<string, Levels>;
  /** What is wrong with the file. */
  findings: Finding[];
}

type Complain = (offset: number, message: string, fix: string, severity?: Severity) => void;

export function readOverrides(project: string, rules: string[]): Overrides {
  const file = join(project, OVERRIDES_FILE);
  const overrides: Overrides = { everywhere: new Map(), byScript: new Map(), findings: [] };
  let text = "";
  const complain: Complain = (offset, message, fix, severity = "error") => {
    overrides.findings.push({ severity, at: { file, text, offset }, message, fix });
  };
  try {
    text = readExactly(file, 1) ?? "";
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    complain(0, `The file ${error.message}`, "Make it a readable UTF-8 file.");
  }
  const { root, error } = parseJson(text);
  if (error) complain(error.offset, `This is not valid JSON: ${error.message}`, "Fix it here.");

  for (const { key, start } of membersOf(root, complain)) {
    if (key === "rules" || key === "scripts") continue;
    complain(start, `${quote(key)} means nothing here`, 'Use "rules" or "scripts".');
  }
  overrides.everywhere = readLevels(member(root, "rules"), rules, complain);
  for (const script of membersOf(member(root, "scripts"), complain)) {
    overrides.byScript.set(resolve(project, script.key), readLevels(script, rules, complain));
  }
  return overrides;
}

function membersOf(node: Node | undefined, complain: Complain): ReturnType<typeof members> {
  if (node && node.kind !== "object") complain(node.offset, "This must be an object", "Write {…}.");
  return members(node);
}

function readLevels(node: Node | undefined, rules: string[], complain: Complain): Levels {
  const levels: Levels = new Map();
  for (const { key, value, start, offset } of membersOf(node, complain)) {
    const level = LEVELS.find((name) => name === value);
    if (!level) {
      complain(offset, `${quote(value)} is not a severity`, didYouMean(String(value), LEVELS));
    } else if (!rules.includes(key)) {
      // A teammate's newer hookkit may have it.
      const hint = didYouMean(key, rules).replace(/^Choose.*/, "See docs/rules.md for the names.");
      complain(start, `There is no rule ${quote(key)}`, hint, "warning");
    } else if (FIXED.includes(key)) {
      complain(start, `${key} cannot be changed`, "Take it out.", "warning");
    } else levels.set(key, level);
  }
  return levels;
}

/** For each handler and each file of code, the scripts that it belongs to. */
const ownersOf = once(({ hooks }: Subject): Map<Handler | string, Set<string>> => {
  const owners = new Map<Handler | string, Set<string>>();
  const note = (key: Handler | string, { files }: Hook): void => {
    const paths = owners.get(key) ?? new Set();
    for (const { path } of files) paths.add(path);
    owners.set(key, paths);
  };
  for (const hook of hooks) {
    note(hook.handler, hook);
    for (const { code } of hook.scripts.flatMap(({ parts }) => parts)) {
      if (code.file) note(code.file, hook);
    }
  }
  return owners;
});

/** A finding's severity once the team has had its say. Nothing lowers one about a guard. */
export function levelOf(
  { everywhere, byScript }: Overrides,
  subject: Subject,
  rule: string,
  { at, severity }: Finding,
): Level {
  const scripts = byScript.size > 0 ? (ownersOf(subject).get(at.handler ?? at.file) ?? []) : [];
  const own = [at.file, ...scripts].map((path) => byScript.get(path)?.get(rule)).find(Boolean);
  const level = own ?? everywhere.get(rule) ?? severity;
  const isLowered = LEVELS.indexOf(level) < LEVELS.indexOf(severity);
  return isLowered && severity !== "info" && bearsOnGuard(subject)(at) ? severity : level;
}
