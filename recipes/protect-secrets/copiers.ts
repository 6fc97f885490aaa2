import { kindOf, locate, pathBelow, resolvePath } from "../../src/base/index.ts";
import { byName, has, optionValue, optionValues, parseArgs } from "../../src/shell/index.ts";
import { isIgnored, isNamedBy } from "./disk.ts";
import type { Secret } from "./secrets.ts";
import type { FlowStep } from "./step.ts";

/** The secrets at these paths or in these folders, but for those that the program leaves out. */
export function packed(
  { run, words, secrets }: FlowStep,
  paths: string[],
  cwd = run.cwd,
): Secret[] {
  const afterZipsX =
    run.name === "zip" && words.includes("-x") ? words.slice(words.indexOf("-x")) : [];
  const excluded = [
    ...optionValues(parseArgs(words, { valued: "--exclude" }), "--exclude"),
    ...afterZipsX,
  ];
  const skipsIgnored = /--exclude-vcs-ignores|(?:-from[ =]|-X |- )\.gitignore/.test(
    words.join(" "),
  );
  return paths
    .map((path) => locate(cwd, path))
    .flatMap((path) => (kindOf(path) === "folder" ? secrets.under(path) : secrets.at(path)))
    .filter((secret) => !isNamedBy(excluded, secret, cwd))
    .filter(({ path = "" }) => !skipsIgnored || !isIgnored(path));
}

/** The secrets that a copy or a move would leave at a path that is not secret. */
export function copied(step: FlowStep): Secret[] {
  const { run, words, secrets, changes } = step;
  const isSymlink = run.name === "ln" && has(parseArgs(words), "-s --symbolic");
  return changes.flatMap(({ path, copyOf }) => {
    if (!copyOf) return [];
    return packed(step, [copyOf]).filter((secret) => {
      const below = pathBelow(resolvePath(copyOf, true), `${secret.path}`) ?? ".";
      return !secrets.put(`${path}/${below}`, secret) && !isSymlink;
    });
  });
}

/** Gives the secrets that a program would write, and the files. With no file, it prints them. */
type Writer = (step: FlowStep) => [secrets: Secret[], files: string[]];

const tar: Writer = (step) => {
  // The first word is a group of options, with or without its dash.
  const words = step.words.map((word, at) => (at === 0 ? word.replace(/^\b/, "-") : word));
  const args = parseArgs(words, { valued: "-f --file -C --directory --exclude -X --exclude-from" });
  const cwd = locate(step.run.cwd, optionValue(args, "-C --directory") ?? ".");
  const archives = optionValues(args, "-f --file").filter((path) => path !== "-");
  return [has(args, "-c -r -u --create") ? packed(step, args.operands, cwd) : [], archives];
};

const zip: Writer = (step) => {
  const { operands } = parseArgs(step.words.flatMap((word) => word.split(",")));
  // 7z's first word says whether it adds.
  const adds = !/^[xelt]$/.test(`${operands[0]}`);
  return [
    adds ? packed(step, operands) : [],
    operands.filter((word) => /\.(?:zip|7z)$/.test(word)),
  ];
};

const tee: Writer = ({ words, input }) => {
  const files = words.filter((word) => !/^-|^\/dev\/null$/.test(word));
  return [files.length > 0 ? input : [], files];
};

const dd: Writer = ({ words, input, files }) => {
  const values = (name: string): string[] => words.flatMap((word) => word.split(name).slice(1));
  return [[...input, ...files(values("if="))], values("of=")];
};

export const WRITERS = byName<Writer>([
  ["tar gtar", tar],
  ["zip 7z compress-archive", zip],
  ["tee tee-object set-content add-content out-file", tee],
  ["dd", dd],
]);
