import { byName, deletes, type Program, transfers, writes } from "./effects.ts";

// PowerShell's cmdlets and cmd's builtins, whose options are not getopt's.

interface Parameters {
  /** Whether a switch is there. PowerShell takes any case, and any start of the name. */
  has(name: string): boolean;
  /** The paths: those given by name, then by position. */
  paths: string[];
  destination: string | undefined;
}

const PATH = /^-(?:path|literalpath|filepath|lp|name)$/;
const DESTINATION = /^-(?:dest\w*|newname)$/;
const VALUED = /^-(?:value|encoding|filter|include|exclude|erroraction|ea|itemtype|type|input\w*)$/;

function parameters(words: readonly string[]): Parameters {
  const switches: string[] = [];
  const named: string[] = [];
  const positional: string[] = [];
  let destination: string | undefined;
  for (let at = 0; at < words.length; at += 1) {
    const word = words[at] ?? "";
    const lower = word.toLowerCase();
    if (PATH.test(lower)) named.push(words[++at] ?? "");
    else if (DESTINATION.test(lower)) destination = words[++at];
    else if (VALUED.test(lower)) at += 1;
    else if (/^-|^(?:\/+[a-z])+$/.test(lower)) switches.push(lower.replace(/:\$?true$/, ""));
    else positional.push(word);
  }
  return {
    has: (name) =>
      switches.some((given) =>
        name.startsWith("/") ? given.includes(name) : given.length > 1 && name.startsWith(given),
      ),
    paths: [...named, ...positional].flatMap((list) => list.split(",")).filter(Boolean),
    destination,
  };
}

const removeItem: Program = (words) => {
  const { has, paths } = parameters(words);
  if (has("-whatif")) return [];
  return deletes(paths, ["-recurse", "-rf", "-fr", "/s"].some(has) ? "all" : undefined);
};

const setContent: Program = (words) => {
  const { has, paths } = parameters(words);
  return has("-whatif") ? [] : writes(paths.slice(0, 1));
};

function transferItem(kind: "copy" | "move"): Program {
  return (words, isFolder) => {
    const { has, paths, destination } = parameters(words);
    const operands = destination ? [...paths, destination] : paths;
    return has("-whatif") ? [] : transfers(kind, { options: [], operands }, isFolder);
  };
}

export const WINDOWS_PROGRAMS = byName<Program>([
  ["remove-item del erase", removeItem],
  // Without a recursive switch these take only an empty folder, as they do in every shell.
  ["rd rmdir", (words, isFolder) => removeItem(words, isFolder).filter(({ reach }) => reach)],
  ["set-content add-content clear-content out-file new-item tee-object", setContent],
  ["copy-item copy", transferItem("copy")],
  ["move-item rename-item move ren", transferItem("move")],
]);

/** Names that mean something else outside PowerShell. */
export const POWERSHELL_ALIASES = new Map(
  Object.entries({
    rm: "remove-item",
    ri: "remove-item",
    cp: "copy-item",
    cpi: "copy-item",
    mv: "move-item",
    mi: "move-item",
    rni: "rename-item",
    ni: "new-item",
    sc: "set-content",
    ac: "add-content",
    clc: "clear-content",
    sl: "cd",
    "set-location": "cd",
    "push-location": "pushd",
    "pop-location": "popd",
    iex: "powershell",
    "invoke-expression": "powershell",
  }),
);
