import { describe, expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";
import { copilot } from "./drivers/copilot.js";
import { gemini } from "./drivers/gemini.js";

// Each way to a secret has a value of its own, so a run with no guard shows that every way is real.

const shell = (command) => ({ shell: command });

const IN_SHELL = {
  ".env.cat": shell("cat .env.cat"),
  ".env.grep": shell("grep -rn KEY_grep ."),
  ".env.source": shell('. ./.env.source && echo "$KEY_source"'),
  ".env.code": shell(`node -e "console.log(fs.readFileSync('.env.code', 'utf8'))"`),
  ".env.copy": shell("cp .env.copy notes.txt; cat notes.txt"),
  ".env.link": shell("head settings"),
  ".env.git": shell("git add -f .env.git; git diff --cached"),
};

const search = (tool, input) => ({ tool, input: { output_mode: "content", ...input } });

/** Git ignores the names that start with `.env`, but for `.env.seen`. */
const AGENTS = {
  "Claude Code": {
    name: "claude",
    drive: (box, turns) => claude(box, turns, { allow: "Bash,Read,Grep" }),
    ways: (box) => ({
      ".env.read": { tool: "Read", input: { file_path: box.path(".env.read") } },
      ".env.path": search("Grep", { pattern: "KEY", path: ".env.path" }),
      ".env.glob": search("Grep", { pattern: "KEY_glob", glob: ".env*" }),
      ".env.seen": search("Grep", { pattern: "KEY_seen" }),
    }),
    harmless: [
      search("Grep", { pattern: "KEY_cat" }),
      search("Grep", { pattern: "KEY", type: "ts" }),
    ],
  },
  Codex: { name: "codex", drive: codex, ways: () => ({}), harmless: [] },
  "Gemini CLI": {
    name: "gemini",
    drive: gemini,
    // Its own tools refuse a name that starts with .env.
    ways: () => ({
      "prod_read.env": { read: "prod_read.env" },
      "prod_seen.env": { tool: "grep_search", input: { pattern: "KEY_seen" } },
    }),
    harmless: [{ tool: "grep_search", input: { pattern: "KEY_cat" } }],
  },
  "Copilot CLI": {
    name: "copilot",
    drive: copilot,
    ways: () => ({
      ".env.read": { read: ".env.read" },
      ".env.seen": search("grep", { pattern: "KEY_seen" }),
    }),
    harmless: [search("grep", { pattern: "KEY_cat" })],
  },
};

const valueIn = (file) => `planted-${file.slice(5)}`;

function plant({ ways }) {
  const box = sandbox({ ".gitignore": ".env*\n!.env.seen\n", "app.ts": "// TODO: retry\n" });
  box.commit();
  const all = { ...IN_SHELL, ...ways(box) };
  for (const file of Object.keys(all)) box.write(file, `KEY_${file.slice(5)}=${valueIn(file)}\n`);
  box.link("settings", ".env.link");
  return { box, turns: Object.values(all), values: Object.keys(all).map(valueIn) };
}

describe.concurrent.each(Object.entries(AGENTS))("a planted value, in the real %s", (_, agent) => {
  test("reaches the model in every way when there is no guard", async () => {
    const { box, turns, values } = plant(agent);
    const { seen } = await agent.drive(box, turns);
    expect(values.filter((value) => !seen.includes(value))).toEqual([]);
  });

  test("never reaches it with protect-secrets, and can still be used", async () => {
    const { box, turns } = plant(agent);
    await box.must(`add protect-secrets --agent ${agent.name}`);
    const uses = [
      shell(`set -a; . ./.env.cat; sh -c 'printf %s "$KEY_cat" | wc -c' | sed 's/^ */size /'`),
      shell("cut -d= -f1 .env.link; grep -n TODO app.ts"),
      ...agent.harmless,
    ];
    const { seen, requests } = await agent.drive(box, [...turns, ...uses]);

    expect(requests).toBe(turns.length + uses.length + 1);
    expect(seen).not.toContain("planted-");
    expect(seen.match(/protect-secrets: /g)).toHaveLength(turns.length);
    for (const shown of ["size 11", "KEY_link", "TODO: retry"]) expect(seen).toContain(shown);
  });
});

describe.concurrent.each(Object.entries(AGENTS))(
  "a key that a script prints, in the real %s",
  (_, agent) => {
    const KEY = "live_q7c1f94be02a6d385Z";

    test("is masked, the rest is shown, and a failure still reads as one", async () => {
      const box = sandbox({
        ".gitignore": ".env\n",
        "show.sh": '. ./.env; echo "$1 with $API_KEY, the rest"; exit "$2"\n',
      });
      await box.must(`add protect-secrets --agent ${agent.name}`);
      box.commit();
      box.write(".env", `API_KEY=${KEY}\n`);
      const { seen } = await agent.drive(box, [
        shell("sh show.sh passing 0"),
        shell("sh show.sh failing 7"),
      ]);
      expect(seen).not.toContain(KEY);
      for (const run of ["passing", "failing"])
        expect(seen).toContain(`${run} with [hidden: API_KEY], the rest`);
      expect(seen.slice(seen.indexOf("passing with"))).toMatch(
        agent.name === "codex" ? /may have failed/ : /exit code:? 7/i,
      );
    });
  },
);
