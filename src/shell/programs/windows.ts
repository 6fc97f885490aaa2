import { posix } from "node:path";
import type { Effect } from "../../base/effect.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { itemsOf, type Parameters, pathsOf, readParameters } from "../syntax/cmdlet-args.ts";
import { byName } from "../table.ts";
import {
  deletes,
  deletesListed,
  type Program,
  type ProgramContext,
  transfers,
  writes,
} from "./program.ts";

// PowerShell's cmdlets, cmd's builtins, and the programs that come with Windows.

function cmdlet(effects: (given: Parameters, around: ProgramContext) => Effect[]): Program {
  return (words, around) => {
    const given = readParameters(words);
    return given.has("-whatif") ? [] : effects(given, around);
  };
}

const removeItem = cmdlet((given) => {
  const { paths, rest } = pathsOf(given);
  const targets = [...paths, ...rest.flatMap(itemsOf)];
  if (["-recurse", "-rf", "-fr", "/s"].some(given.has)) return deletes(targets, "all");
  return targets.flatMap(deletesListed);
});

function writesPath(appends = false): Program {
  return cmdlet((given) =>
    writes(pathsOf(given).paths, { append: appends || given.has("-append") }),
  );
}

const newItem = cmdlet((given) => {
  const [type = "file"] = given.named("itemtype type");
  if (/^d/i.test(type)) return [];
  const { paths } = pathsOf(given);
  const [name] = given.named("name");
  const [copyOf] = /link$/i.test(type) ? given.named("target value") : [];
  const made = name ? [`${paths[0] ?? "."}/${name}`] : paths;
  return made.map((path) => ({ action: "write", path, copyOf }));
});

function transferItem(kind: "copy" | "move"): Program {
  return cmdlet((given, around) => {
    const { paths, rest } = pathsOf(given);
    const [destination = rest[0] ?? "."] = given.named("destination");
    return transfers(kind, { options: [], operands: [...paths, destination] }, around);
  });
}

const renameItem = cmdlet((given, around) => {
  const { paths, rest } = pathsOf(given);
  const [name = rest[0] ?? ""] = given.named("newname");
  return paths.flatMap((path) => {
    const renamed = posix.join(posix.dirname(forwardSlashes(path)), name);
    return transfers("move", { options: [], operands: [path, renamed] }, around);
  });
});

/** `robocopy from to [files] [switches]`. Git Bash doubles a switch's slash. */
const robocopy: Program = (words) => {
  const isSwitch = (word: string): boolean => /^(?:\/\/?|-)[a-z]+(?::.*)?$/i.test(word);
  const has = (names: RegExp): boolean => words.some((word) => isSwitch(word) && names.test(word));
  const [from, to, ...rest] = words.filter((word) => !isSwitch(word));
  if (!from || !to || has(/\bl$/i)) return [];
  // The words after /XF and /XD are names to leave out.
  const filtered = has(/\bx[fd]$/i);
  const copies: Effect[] =
    rest.length > 0 && !filtered
      ? rest.map((name) => ({ action: "write", path: `${to}/${name}`, copyOf: `${from}/${name}` }))
      : [{ action: "write", path: to, copyOf: from, reach: filtered ? undefined : "all" }];
  return [
    ...copies,
    ...(has(/\b(?:mir|purge)$/i) ? deletes([to], "some") : []),
    ...(has(/\bmove?$/i) ? [{ action: "move", path: from, reach: "all" } as const] : []),
  ];
};

export const WINDOWS_PROGRAMS = byName<Program>([
  ["remove-item del erase", removeItem],
  // Without a recursive switch these take only an empty folder, as they do in every shell.
  ["rd rmdir", (words, around) => removeItem(words, around).filter(({ reach }) => reach === "all")],
  [
    "set-content clear-content out-file tee-object export-csv export-clixml start-transcript",
    writesPath(),
  ],
  ["add-content", writesPath(true)],
  ["new-item", newItem],
  ["copy-item copy xcopy", transferItem("copy")],
  ["move-item move", transferItem("move")],
  ["rename-item ren", renameItem],
  ["invoke-webrequest invoke-restmethod", cmdlet((given) => writes(given.named("outfile")))],
  [
    "start-bitstransfer",
    cmdlet((given) => writes([...given.named("destination"), ...given.positional.slice(1)])),
  ],
  ["robocopy", robocopy],
]);

/** Names that mean something else, or nothing, outside PowerShell. */
export const POWERSHELL_ALIASES = byName([
  ["rm ri rd rmdir del erase", "remove-item"],
  ["cp cpi copy", "copy-item"],
  ["mv mi move", "move-item"],
  ["rni ren", "rename-item"],
  ["ni", "new-item"],
  ["sc", "set-content"],
  ["ac", "add-content"],
  ["clc", "clear-content"],
  ["tee", "tee-object"],
  ["epcsv", "export-csv"],
  ["iwr", "invoke-webrequest"],
  ["irm", "invoke-restmethod"],
  ["iex", "invoke-expression"],
  ["start saps", "start-process"],
  ["sl set-location", "cd"],
  ["push-location", "pushd"],
  ["pop-location", "popd"],
]);
