import { isAmong } from "../table.ts";

/** The arguments of a PowerShell cmdlet or a cmd builtin, whose options are not getopt's. */
export interface Parameters {
  /** Whether a switch is on. PowerShell takes any case, and any start of the name. */
  has(name: string): boolean;
  /** The values given to any of these parameters, which are listed with spaces between. */
  named(names: string): string[];
  positional: string[];
}

/** Where one name starts another, the likelier comes first. */
const VALUED = (
  "path literalpath lp pspath filter filepath name newname destination value encoding include " +
  "exclude erroraction ea itemtype type target inputobject outfile uri method headers body source " +
  "argumentlist args workingdirectory windowstyle verb childpath depth typename"
).split(" ");
const CMD_SWITCH = /^(?:\/+[a-z](?::\S*)?)+$/i;

export function readParameters(words: readonly string[]): Parameters {
  const switches: string[] = [];
  const values: [name: string, value: string][] = [];
  const positional: string[] = [];
  for (let at = 0; at < words.length; at += 1) {
    const word = words[at] ?? "";
    const [, given, joined] = /^-([a-z]+)(?::(.*))?$/is.exec(word) ?? [];
    const name = given && fullName(given.toLowerCase());
    if (name) values.push([name, joined || (words[++at] ?? "")]);
    else if (given) {
      switches.push(/^\$?(?:false|0)$/i.test(joined ?? "") ? "" : `-${given.toLowerCase()}`);
    } else if (CMD_SWITCH.test(word)) {
      switches.push(...(word.toLowerCase().match(/\/[a-z]/g) ?? []));
    } else if (!word.startsWith("--")) positional.push(word);
  }
  return {
    has: (name) => switches.some((given) => given !== "" && name.startsWith(given)),
    named: (names) => values.filter(([name]) => isAmong(name, names)).map(([, value]) => value),
    positional,
  };
}

function fullName(start: string): string | undefined {
  // -File is a switch of its own.
  if (start.length < 2 || start === "file") return undefined;
  return VALUED.includes(start) ? start : VALUED.find((name) => name.startsWith(start));
}

const PATH = "path literalpath lp pspath filepath";

/** A cmdlet's paths, given by name or first in position, and the positional values after them. */
export function pathsOf({ named, positional }: Parameters): { paths: string[]; rest: string[] } {
  const count = named(PATH).length > 0 ? 0 : 1;
  const lists = [...named(PATH), ...positional.slice(0, count)];
  return { paths: lists.flatMap(itemsOf), rest: positional.slice(count) };
}

/** PowerShell writes a list as `a,b`. */
export function itemsOf(list: string): string[] {
  return list.split(",").filter(Boolean);
}
