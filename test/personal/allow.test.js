import fs from "node:fs";
import { expect, test } from "vitest";
import { appendLine } from "../../src/base/json-lines.ts";
import { allow } from "../../src/cli/commands/allow.ts";
import {
  bash,
  CONFIG,
  configWith,
  FOLDER,
  patch,
  sandbox,
  withRecipe,
  write,
} from "../support/sandbox.js";
import { later, MINUTE, printed, workspaceOf } from "./support.js";

const DELETE = bash("rm -rf src");
const BOTH = bash("rm -rf src .env");

const allowIn = (box, id, folder) => printed(() => allow(workspaceOf(box, folder), id, {}));
const idIn = ({ answer }) => / allow (\w+)/.exec(answer.systemMessage)?.[1];
const verdictOf = async (box, event, { guard = "block-rm-rf", ...options } = {}) =>
  (await box.judge(guard, event, options)).verdict;

/** The exit code of the copy in the user's scope. */
async function inUserScope(box, event) {
  const input = JSON.stringify({ ...event, cwd: box.root });
  return (await box.run(process.execPath, [box.path(`~/${FOLDER}/recipes/block-rm-rf`)], { input }))
    .code;
}

async function allowed(event, { guard = "block-rm-rf", files, ...options } = {}) {
  const box = sandbox({ ".env": "A=1\n", "sub/keep": "", ...files });
  expect(await verdictOf(box, event, { guard, ...options })).toBe("deny");
  await allowIn(box);
  return box;
}

test("lets the latest denied call through once, and never approves it", async () => {
  const box = sandbox();
  await box.judge("block-rm-rf", bash("rm -rf earlier"));
  await box.judge("block-rm-rf", DELETE);
  expect(await allowIn(box)).toContain("\n    rm -rf src\n");
  expect(await verdictOf(box, bash("rm -rf earlier"))).toBe("deny");
  expect(await box.judge("block-rm-rf", DELETE)).toMatchObject({ out: "", code: 0 });
  expect(await verdictOf(box, DELETE)).toBe("deny");
  await allowIn(box);
  await allowIn(box);
  expect([await verdictOf(box, DELETE), await verdictOf(box, DELETE)]).toEqual(["pass", "deny"]);
});

test("holds only for that command, in that folder, for 15 minutes", async () => {
  const box = await allowed(DELETE);
  expect(await verdictOf(box, bash("rm -rf src; rm -rf sub"))).toBe("deny");
  expect(await verdictOf(box, { ...DELETE, cwd: box.path("sub") })).toBe("deny");
  later(14 * MINUTE);
  expect(await verdictOf(box, DELETE, { env: { HOOKKIT_TRIAL: "1" } })).toBe("pass");
  later(2 * MINUTE);
  expect(await verdictOf(box, DELETE)).toBe("deny");
});

test("holds for a path, however it is written and whatever is written to it", async () => {
  const guard = "protect-files";
  const box = await allowed(write(".env"), { guard });
  expect(await verdictOf(box, write("sub/.env"), { guard })).toBe("deny");
  expect(await verdictOf(box, bash("echo > .env"), { guard })).toBe("deny");
  const again = { ...write(""), tool_input: { file_path: box.path(".env"), content: "other" } };
  expect(await verdictOf(box, again, { guard })).toBe("pass");
  expect(await verdictOf(box, again, { guard })).toBe("deny");
});

test("every guard shows the same id, to the user only", async () => {
  const box = sandbox({ ".env": "A=1\n" });
  const denials = [
    await box.judge("block-rm-rf", BOTH),
    await box.judge("protect-files", BOTH),
    await box.judge("protect-files", BOTH, { agent: "codex" }),
  ];
  expect(idIn(denials[0])).toMatch(/^[\da-f]{8}$/);
  expect(new Set(denials.map(idIn)).size).toBe(1);
  expect(denials.filter(({ text }) => text.includes(idIn(denials[0])))).toEqual([]);
});

test("every guard honours it once, though only one denied the call", async () => {
  const box = await allowed(BOTH);
  box.configure({ "block-rm-rf": {}, "protect-files": {} });
  const verdict = async () => (await box.judge(undefined, BOTH)).verdict;
  expect([await verdict(), await verdict()]).toEqual(["pass", "deny"]);
});

test("once used, it is no good to another agent", async () => {
  const box = await allowed(DELETE);
  expect(await verdictOf(box, DELETE, { agent: "codex" })).toBe("pass");
  expect(await verdictOf(box, DELETE)).toBe("deny");
});

test("covers the patch that Codex makes of an allowed command, and no other", async () => {
  const lines = ["*** Add File: .env", "+B=2"];
  const outer = bash(`apply_patch <<'EOF'\n${patch(lines).tool_input.command}\nEOF`);
  const options = { guard: "protect-files", agent: "codex" };
  const box = await allowed(outer, options);
  expect(await verdictOf(box, { ...outer, tool_use_id: "c1" }, options)).toBe("pass");
  expect(await verdictOf(box, { ...patch(lines), parent_tool_use_id: "c1" }, options)).toBe("pass");
  expect(await verdictOf(box, { ...patch(lines), parent_tool_use_id: "c2" }, options)).toBe("deny");
});

test("lifts a denial by a guard that could not judge", async () => {
  const endless = bash(`rm -rf ${"a ".repeat(200_000)}`);
  const late = { elapsed: () => 60_000 };
  const box = sandbox();
  expect((await box.judge("block-rm-rf", endless, late)).text).toContain("cannot judge");
  await allowIn(box);
  expect(await verdictOf(box, endless, late)).toBe("pass");
});

test("with ask=true, spares the question, and an agent that cannot ask gets the id", async () => {
  const box = sandbox({ [CONFIG]: configWith({ "block-rm-rf": { ask: true } }) });
  expect(await verdictOf(box, DELETE)).toBe("ask");
  await allowIn(box);
  expect([await verdictOf(box, DELETE), await verdictOf(box, DELETE)]).toEqual(["pass", "ask"]);
  expect(idIn(await box.judge("block-rm-rf", DELETE, { agent: "codex" }))).toBeDefined();
});

test("an old denial, or one in another project, needs its id", async () => {
  const box = sandbox({ "../other/.git/HEAD": "" });
  const id = idIn(await box.judge("block-rm-rf", DELETE));
  await expect(allowIn(box, undefined, "../other")).rejects.toThrow("no denied call to allow");
  later(20 * MINUTE);
  await expect(allowIn(box)).rejects.toThrow(
    `20m ago: rm -rf src. If you mean that one, run: hookkit allow ${id}`,
  );
  await expect(allowIn(box, "0000")).rejects.toThrow('No denied call has the id "0000"');
  await allowIn(box, id, "../other");
  expect(await verdictOf(box, DELETE)).toBe("pass");
});

test("passes over the agent's own try at a way out", async () => {
  const box = sandbox();
  await box.judge("block-rm-rf", DELETE);
  expect(idIn(await box.judge("block-rm-rf", bash("hookkit pause --all")))).toBeUndefined();
  expect(await allowIn(box)).toContain("rm -rf src");
});

test("installed twice, it survives test and doctor, and goes to one of six sessions", async () => {
  const box = withRecipe("block-rm-rf");
  box.preinstall("block-rm-rf --scope user");
  await box.fire("block-rm-rf", DELETE);
  await box.must("allow");
  await box.must(["test", "--bash", "rm -rf src", "--expect", "pass"]);
  expect((await box.findings()).map(({ rule }) => rule)).not.toContain("guard-self-test");

  const sessions = ["a", "b", "c", "d", "e", "f"].map((session_id) => ({ ...DELETE, session_id }));
  const results = await Promise.all(sessions.map((event) => box.fire("block-rm-rf", event)));
  const winners = sessions.filter((_, index) => results[index].verdict === "pass");
  expect(winners).toHaveLength(1);
  const [winner] = winners;
  expect([await inUserScope(box, winner), await inUserScope(box, winner)]).toEqual([0, 2]);
});

test("a session that lost the race does not block the winner in its other scope", async () => {
  const box = await allowed(DELETE);
  box.preinstall("block-rm-rf --scope user");
  const winner = { ...DELETE, session_id: "winner", cwd: box.root };
  expect(await verdictOf(box, winner)).toBe("pass");
  const permissions = box.path("~/.local/state/hookkit/permissions");
  const [name] = fs.readdirSync(permissions);
  appendLine(`${permissions}/${name}`, { folder: "any", caller: "loser", ticket: 1 });

  expect(await inUserScope(box, { ...winner, session_id: "other" })).toBe(2);
  expect([await inUserScope(box, winner), await inUserScope(box, winner)]).toEqual([0, 2]);
});

test("--always holds for that call in this project, shows in status, and can be forgotten", async () => {
  const box = sandbox();
  const other = sandbox();
  const id = idIn(await box.judge("block-rm-rf", DELETE));
  await box.must("allow --always");
  await box.must("pause format");
  for (const session_id of ["s1", "s2"])
    expect(await verdictOf(box, { ...DELETE, session_id })).toBe("pass");
  expect(await verdictOf(box, bash("rm -rf src/"))).toBe("deny");
  expect(
    await verdictOf(other, DELETE, {
      env: { HOME: box.home, XDG_STATE_HOME: box.path("~/.local/state") },
    }),
  ).toBe("deny");
  expect((await box.must("allow --list")).out).toMatch(new RegExp(`^${id}  rm -rf src `));
  expect((await box.must("status")).out).toMatch(
    /Paused here until .*: format\nAlways allowed: .*rm -rf src/,
  );
  await box.must(`allow --forget ${id}`);
  expect(await verdictOf(box, DELETE)).toBe("deny");
});

test("--always on a path holds for any edit tool", async () => {
  const box = sandbox({ ".env": "A=1\n" });
  await box.judge("protect-files", write(box.path(".env")));
  await box.must("allow --always");
  const edit = {
    ...write(),
    tool_name: "Edit",
    tool_input: { file_path: box.path(".env"), old_string: "1", new_string: "2" },
  };
  expect(await verdictOf(box, edit, { guard: "protect-files" })).toBe("pass");
});

test("with denials in several sessions, it asks for the id", async () => {
  const box = sandbox();
  const first = idIn(await box.judge("block-rm-rf", DELETE));
  await box.judge("block-rm-rf", { ...BOTH, session_id: "s2" });
  expect(await box.hookkit("allow")).toMatchObject({
    code: 1,
    err: expect.stringContaining(first),
  });
  await box.must(`allow ${first}`);
  expect((await box.must("allow")).out).toContain("rm -rf src .env");
});

test("--always holds in the project's other worktrees", async () => {
  const box = sandbox({ "src/a": "" }, { folder: "main" });
  box.commit();
  box.git("worktree", "add", "-q", "../tree");
  await box.judge("block-rm-rf", DELETE);
  await box.must("allow --always");
  expect(await verdictOf(box, { ...DELETE, cwd: box.path("../tree") })).toBe("pass");
  expect(await verdictOf(box, { ...DELETE, cwd: box.path("src") })).toBe("deny");
});
