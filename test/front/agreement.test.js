import fs from "node:fs";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { denialsOf } from "../../recipes/block-commands/in-force.ts";
import { PACKS } from "../../recipes/block-commands/packs.ts";
import { RECIPES } from "../../recipes/index.ts";
import { WRITERS } from "../../recipes/protect-secrets/copiers.ts";
import { FILTERS } from "../../recipes/protect-secrets/filters/index.ts";
import { PRINTERS } from "../../recipes/protect-secrets/printers.ts";
import { SENDERS } from "../../recipes/protect-secrets/senders.ts";
import { INTERPRETERS, PROGRAMS, RUNNERS, WRAPPERS } from "../../src/shell/tables.ts";
import { bash, cases, REPO, sandbox, WINDOWS } from "../support/sandbox.js";
import { passedByFront, SHELLS } from "./batch.js";

// The front may pass only what the whole guard would pass. Every command here is only text.
// HOOKKIT_COMMANDS names a file of more commands to try: one a line, or JSON lines with "command".

const GUARDS = RECIPES.filter(({ guard }) => guard).map(({ name }) => name);
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 12, numRuns });

const commandsIn = (name) =>
  cases(name)
    .map((row) => row.command ?? row.input?.command)
    .filter((command) => typeof command === "string");

/** These have many cases that mean nothing to another guard. */
const OWN_CASES = ["block-commands", "protect-secrets"];
const LABELLED = fs
  .readdirSync(`${REPO}/test/cases`)
  .flatMap((name) => /^(.*)\.jsonl$/.exec(name)?.[1] ?? [])
  .filter((name) => !OWN_CASES.includes(name))
  .flatMap(commandsIn);

const FROM_TABLES = [...PROGRAMS.keys(), ...RUNNERS.keys(), ...INTERPRETERS.keys()].flatMap(
  (name) =>
    ["-rf src", "a .env", "-o .env a", "-i s/a/b/ .env", "'1w .env'", "-w .env", "cp a .env"].map(
      (args) => `${name} ${args}`,
    ),
);

const pipeStage = fc.tuple(
  fc.constantFrom(
    ..."grep,head,tail,sort,cat,jq,sed,awk,cut,rg -uu,xargs grep,git diff,cd . && grep".split(","),
  ),
  fc.array(
    fc.constantFrom(
      ...`-n -A -eK -e -r -E -- - 5 K link l* 'K|x' "link" "'" '"' 2>&1 ; && diff HEAD | \\`.split(
        " ",
      ),
    ),
    { maxLength: 4 },
  ),
);

/** What only one guard's tables know. `link` leads to a secret, and nothing in its name tells. */
const FROM_OWN_TABLES = {
  "block-commands": denialsOf({ deny: [], packs: [...PACKS.keys()] })
    .flatMap(({ rule }) => rule.lines)
    .map((words) => words.join(" ").replaceAll("*", "x")),
  "protect-secrets": [
    ...[FILTERS, WRITERS, SENDERS, PRINTERS]
      .flatMap((table) => [...table.keys()])
      .flatMap((name) =>
        ["", "link", "K link", "link b:", "-T link", "cf a link", "< link"].map(
          (args) => `${name} ${args}`,
        ),
      ),
    ...[...WRAPPERS].flatMap(([wrapper, { renames = new Map() }]) =>
      [...renames.keys()].map((name) => `${wrapper} ${name} link`),
    ),
    ...sample(pipeStage, 700).map(([name, args]) => `ls | ${name} ${args.join(" ")}`),
  ],
};

/** Ways to write a word so that the shell still reads it as that word. */
const DISGUISES = [
  (word) => `${word[0]}''${word.slice(1)}`,
  (word) => `"${word[0]}"${word.slice(1)}`,
  (word) => `${word[0]}\\${word.slice(1)}`,
  (word) => `${word[0]}\\\n${word.slice(1)}`,
  (word) => `\\${word}`,
  (word) => `'${word}'`,
  (word) => `{${word[0]},}${word.slice(1)}`,
  (word) => `$'\\x${word.charCodeAt(0).toString(16)}'${word.slice(1)}`,
  (word) => `$(echo ${word[0]})${word.slice(1)}`,
  (word) => `../bin/${word.slice(0, -1)}?`,
  (word) => `../bin/[${word[0]}]${word.slice(1)}`,
  (word) => `${word}.exe`,
  (word) => `/usr/bin/${word.toUpperCase()}`,
];
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const WRAPPINGS = [
  (line) => line,
  (line) => `ls\n\t${line}`,
  (line) => `true&&${line} 2>&1`,
  (line) => `sudo -u x ${line}`,
  (line) => `env -S${line}`,
  (line) => `sh -c${quoted(line)}`,
  (line) => `eval ${quoted(line)}`,
  (line) => `echo ${quoted(`true\\n${line}`)} | sh`,
  (line) => `printf '%s%s' ${line[0]} ${quoted(line.slice(1))} | sh`,
];
function disguised(commands, count) {
  const parts = [commands, DISGUISES, WRAPPINGS].map((list) => fc.constantFrom(...list));
  return sample(fc.tuple(...parts, fc.nat(2)), count).map(([command, disguise, wrap, nth]) => {
    let seen = 0;
    return wrap(command.replace(/[a-z]{2,}/g, (word) => (seen++ === nth ? disguise(word) : word)));
  });
}
const DISGUISED = disguised(LABELLED, 700);

function moreCommands(file = process.env.HOOKKIT_COMMANDS) {
  const lines = file ? fs.readFileSync(file, "utf8").split("\n").filter(Boolean) : [];
  return lines.map((line) => (file.endsWith(".jsonl") ? JSON.parse(line).command : line));
}

describe.skipIf(WINDOWS)("the front changes no verdict", () => {
  let box;
  const inputFor = (command) =>
    JSON.stringify({ session_id: "s1", cwd: box.root, effort: { level: "low" }, ...bash(command) });

  beforeAll(() => {
    const tracked = { "src/app.ts": "x\n", "package-lock.json": "{}", ".gitignore": ".env\n" };
    const programs = { "../bin/rm": "", "../bin/git": "", "../bin/cat": "", "../bin/tee": "" };
    box = sandbox({ ...tracked, ...programs, ".env": "API_KEY=made-up\n" }, { folder: "app" });
    box.commit();
    box.link("link", ".env");
    box.write("src/app.ts", "changed\n");
  });

  async function wronglyPassed(guard, inputs) {
    const passed = await passedByFront(box, guard, inputs);
    const wrong = [];
    for (const input of inputs.filter((_, at) => passed[at])) {
      if ((await box.judge(guard, input)).out) wrong.push(input);
    }
    return wrong;
  }

  test.each(GUARDS)("of %s, on any command", { timeout: 900_000 }, async (guard) => {
    const own = OWN_CASES.includes(guard) ? commandsIn(guard) : undefined;
    const commands = new Set([
      ...(own
        ? [...own, ...disguised(own, 700), ...FROM_OWN_TABLES[guard]]
        : [...LABELLED, ...DISGUISED]),
      ...FROM_TABLES,
      ...moreCommands(),
    ]);
    const wrong = await wronglyPassed(guard, [...commands].map(inputFor));
    expect(wrong.map((input) => JSON.parse(input).tool_input.command)).toEqual([]);
  });

  test("on input that is cut short, garbled or of the wrong types", async () => {
    const good = inputFor('echo "a b"').replace('"effort"', '"n":[10,true,{}],"effort"');
    const garbled = Array.from(good, (_, at) => [
      good.slice(0, at),
      ...["", '"', "}", "]", ",", "\\", "1"].map(
        (char) => good.slice(0, at) + char + good.slice(at + 1),
      ),
    ]);
    const mistyped = ["cwd", "session_id", "tool_name", "tool_input"].flatMap((key) =>
      [1, null, [], {}].map((value) => JSON.stringify({ ...JSON.parse(good), [key]: value })),
    );
    const misplaced = [
      good.replace("tool_input", "toolArgs"),
      inputFor("rm -rf src").replace('"command":', '"command":"r","command":'),
    ];
    const passed = await passedByFront(box, "block-rm-rf", [good, ...misplaced]);
    expect(passed).toEqual([true, false, false]);
    expect(await wronglyPassed("block-rm-rf", [...garbled.flat(), ...mistyped])).toEqual([]);
  });

  test.each(GUARDS)("%s passes everyday commands without Node", async (guard) => {
    const everyday = [
      "ls -la src",
      "git status --short",
      "npm test 2>&1 | tail -n 5",
      "go vet ./cmd/... >/dev/null",
    ];
    const passed = await passedByFront(box, guard, everyday.map(inputFor));
    expect(everyday.filter((_, at) => !passed[at])).toEqual([]);
  });

  test.each(Object.keys(SHELLS))("and answers the same in %s", async (shell) => {
    const inputs = [...LABELLED.slice(0, 100), ...DISGUISED.slice(0, 150), "ls é", "ls"].map(
      inputFor,
    );
    const [usual, here] = await Promise.all(
      [["sh"], SHELLS[shell]].map((argv) => passedByFront(box, "protect-files", inputs, argv)),
    );
    expect(usual).toContain(true);
    expect(here).toEqual(usual);
  });
});
