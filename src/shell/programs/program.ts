import type { Effect } from "../../base/effect.ts";
import { BELOW, UNKNOWN } from "../../base/marks.ts";
import { baseName } from "../../base/paths.ts";
import { type Args, has, optionValue } from "../syntax/args.ts";

/** What a program's effects depend on, beside its arguments. */
export interface ProgramContext {
  isFolder(path: string): boolean;
  variables: Record<string, string>;
}

/** What a program does to the paths in its arguments. */
export type Program = (words: readonly string[], around: ProgramContext) => Effect[];

export type Transfer = "copy" | "move" | "link";

export function writes(
  paths: readonly string[],
  how?: Pick<Effect, "append" | "inPlace">,
): Effect[] {
  return paths.map((path) => ({ action: "write", path, ...how }));
}

export function deletes(paths: readonly string[], reach?: Effect["reach"]): Effect[] {
  const named = paths.filter((path) => path !== "");
  // With no target in sight, a recursive delete gets its targets from somewhere unseen.
  const targets = reach && named.length === 0 ? [UNKNOWN] : named;
  return targets.map((path) => ({ action: "delete", path, reach }));
}

/** A plain delete, unless a recursive listing gave the path: then it goes all through a tree. */
export function deletesListed(path: string): Effect[] {
  return deletes([path], path.includes(BELOW) ? "some" : undefined);
}

/** Where each source lands: on the last operand, or inside it when that is a folder. */
export function transfers(kind: Transfer, args: Args, { isFolder }: ProgramContext): Effect[] {
  const folder = optionValue(args, "-t --target-directory");
  const sources = folder ? args.operands : args.operands.slice(0, -1);
  const target = folder ?? args.operands.at(-1) ?? "";
  const intoFolder =
    !has(args, "-T --no-target-directory") &&
    (folder !== undefined || sources.length > 1 || /[\\/]$/.test(target) || isFolder(target));
  const ifAbsent = kind !== "link" && keepsTarget(args);
  return sources.flatMap((source): Effect[] => {
    const path = intoFolder ? `${target}/${baseName(source)}` : target;
    const reach = kind !== "link" && isFolder(source) ? "all" : undefined;
    const action = kind === "copy" ? "write" : "replace";
    const landing: Effect = { action, path, reach, copyOf: source, ifAbsent };
    return kind === "move" ? [{ action: "move", path: source, reach }, landing] : [landing];
  });
}

/** Of `-n`, `-f` and `-i`, the last one counts. */
function keepsTarget(args: Args): boolean {
  const choices = args.options.filter(([name]) => /^-(?:[nfi]|-no-cl.*|-force|-int.*)$/.test(name));
  const last = { options: choices.slice(-1), operands: [] };
  return has(last, "-n --no-clobber") || /^none/.test(optionValue(args, "--update") ?? "");
}

/** A program that acts only under a subcommand, which may have several words: `env pull`. */
export function under(subcommand: string, program: Program): Program {
  const names = subcommand.split(" ");
  return (words, around) => {
    const start = words.findIndex((_, at) => names.every((name, nth) => words[at + nth] === name));
    if (start < 0 || words.includes("--help")) return [];
    return program(words.slice(start + names.length), around);
  };
}
