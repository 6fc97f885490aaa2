import { anyFlag, anyWord, type Cue, type Front, noWord } from "../../src/front/cues.ts";
import { denialsOf } from "./in-force.ts";
import { REMOTES } from "./parse/commands.ts";
import { lookUp, SAME_AS } from "./parse/programs.ts";
import { operandsOf, readWords } from "./parse/words.ts";
import { blockCommands } from "./recipe.ts";
import { programOf } from "./rule.ts";
import { DOWNLOADS, runsDownload } from "./system.ts";

const LINES = denialsOf({ deny: [], packs: blockCommands.options.packs.default })
  .filter(({ when }) => when !== runsDownload)
  .flatMap(({ rule }) => rule.lines);

function namesOf(program: string): string[] {
  const others = [...SAME_AS].filter(([, usual]) => usual.split(" ")[0] === program);
  return [program, ...others.map(([name]) => name)];
}

/** A word that every command which matches this line has. The front ends a word at punctuation. */
function verbsOf(line: string[]): string[] {
  const words = readWords(line, true);
  const verb = operandsOf(words).findLast((word) => /^\w/.test(word));
  if (!verb) return ["*"];
  const { spellings } = lookUp(verb, `${words.program}/${operandsOf(words)[0]}`, words.program);
  return spellings.map((spelling) => spelling.split(/[:=/+]/)[0] ?? "");
}

/** Each program with the verbs of its rules, so that `docker ps` needs no Node. */
function packCues(): Cue[] {
  const programsByVerbs = new Map<string, string[]>();
  for (const program of new Set(LINES.map(programOf))) {
    if (program === "git") continue;
    const verbs = LINES.filter((line) => programOf(line) === program).flatMap(verbsOf);
    const key = verbs.includes("*") ? "" : verbs.join(" ");
    programsByVerbs.set(key, [...(programsByVerbs.get(key) ?? []), ...namesOf(program)]);
  }
  return [...programsByVerbs].map(([verbs, programs]) =>
    verbs ? [anyWord(programs), anyWord(verbs.split(" "))] : [anyWord(programs)],
  );
}

const GIT = [anyWord(["git"]), anyWord(["commit", "push"])];
const HOOK_SWITCHES = LINES.flatMap(([first = ""]) => /^\w+(?==)/.exec(first) ?? []);
const FOR_REAL = noWord([
  "--help",
  "-help",
  "--dry-run",
  "--dryrun",
  "echo",
  "grep",
  "rg",
  "commit",
]);

export const front: Front = {
  cues: [
    ...packCues(),
    [...GIT, anyFlag("n")],
    [...GIT, anyWord([...HOOK_SWITCHES, "core.hookspath"])],
    [anyWord([...DOWNLOADS.split(" "), "iwr", "irm"])],
    // Too many of these in a row cannot be judged.
    [anyWord(["ssh"])],
    [anyWord(REMOTES.keys()), anyWord(["exec", "run"])],
  ],
  widenedBy: ["deny", "packs"],
  plainly: {
    commands: [
      [anyWord(["terraform", "tofu", "pulumi", "cdk"]), anyWord(["destroy"]), FOR_REAL],
      [anyWord(["prisma", "supabase"]), anyWord(["reset"]), FOR_REAL],
      [anyWord(["dropdb"]), FOR_REAL],
      [anyWord(["docker", "podman"]), anyWord(["volume"]), anyWord(["rm", "prune"]), FOR_REAL],
      [anyWord(["compose", "docker-compose"]), anyWord(["down"]), anyFlag("v"), FOR_REAL],
      [...GIT, anyWord(["--no-verify"])],
    ],
  },
};
