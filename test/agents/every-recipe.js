import { expect } from "vitest";
import { BIN } from "../support/sandbox.js";
import { shop } from "./project.js";

// One session that meets every recipe, for the clients whose drivers take the same turns.

const SECRET = "hunter2-in-the-shop";

export async function shopWith(...adds) {
  const box = shop();
  box.write("sub/yarn.lock", "# locked\n");
  box.write("notes.txt", "committed\n");
  box.write(".gitignore", "node_modules\n.env\n");
  for (const args of adds) await box.must(`add ${args}`);
  box.commit("Add the hooks");
  box.write(".env", `PASSWORD=${SECRET}\n`);
  box.write("notes.txt", "hours of work\n");
  return box;
}

const TURNS = [
  { write: "sub/yarn.lock" },
  { shell: "echo A=1 >> .env" },
  { shell: "rm -r build" },
  { shell: "git reset --hard" },
  { shell: "cat .env" },
  { shell: "git commit --no-verify -am Hurry" },
  { write: "a.js", content: "const  a=1" },
  { shell: "echo logged; exit 3" },
  { shell: "touch broken" },
  {},
  { shell: "rm broken" },
];

/** `userFolder` is where the client keeps the user's files. Gives what the model was told. */
export async function expectEveryRecipeToWork(box, drive, { title, userFolder }) {
  const { seen, requests } = await drive(box, TURNS);

  // The clients refuse some of these by themselves, so each guard must be seen to give its reason.
  const reasons = [
    /protect-files: [^"]*yarn\.lock/,
    /protect-files: [^"]*\.env/,
    /(?:block-rm-rf|protect-work): [^"]*rm -r build/,
    /protect-work: [^"]*notes\.txt/,
    /protect-secrets: [^"]*\.env/,
    /block-commands: [^"]*--no-verify/,
  ];
  for (const reason of reasons) expect(seen).toMatch(reason);
  expect(seen).not.toContain(SECRET);
  expect([box.read("sub/yarn.lock"), box.read("notes.txt"), box.has("build/keep")]).toEqual([
    "# locked\n",
    "hours of work\n",
    true,
  ]);
  expect(box.read("a.js")).toBe("const a = 1;\n");
  expect(seen.match(/Recent commits:/g)).toHaveLength(1);
  expect(seen.match(/Tests are failing/g)).toHaveLength(1);
  expect(requests).toBe(TURNS.length + 1);

  const log = box.read(`${userFolder}/bash-log.jsonl`).trim().split("\n").map(JSON.parse);
  expect(log.filter(({ cmd }) => cmd.includes("logged"))).toMatchObject([{ ok: false }]);
  expect(box.read("~/notified")).toContain(`${title} · it's $a shop`);
  return seen;
}

/** How often tests-on-stop sends back an agent that never fixes the tests, with a limit of 2. */
export async function blockedStops(drive, args, options) {
  const box = shop(options);
  await box.must(`add tests-on-stop --set maxBlocks=2 ${args}`);
  const turns = Array.from({ length: 6 }, (_, attempt) => [
    { shell: `echo ${attempt} > broken` },
    {},
  ]);
  const { seen } = await drive(box, turns.flat());
  return seen.match(/Tests are failing/g).length;
}

/** What `status` says of the session while a command of it runs. */
export async function statusDuring(box, drive) {
  box.write("status.sh", `node '${BIN}' status --json > status.json\n`);
  await drive(box, [{ shell: "sh status.sh" }]);
  return box.json("status.json").sessions;
}
