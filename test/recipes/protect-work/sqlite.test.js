import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import { WINDOWS, which } from "../../support/sandbox.js";
import { projectAfter, startSession } from "./session.js";

/** Runs each line that it reads, and leaves as a killed program does, with its log on the disk. */
const CLIENT = `
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("pragma secure_delete=off")
for line in sys.stdin:
    print(db.execute(line).fetchall(), flush=True)
os._exit(0)`;
const rows = (count) =>
  Array.from({ length: count }, (_, n) => `insert into notes values ('entry${n} typed${n}')`);

function sql(box, file, ...lines) {
  const how = { cwd: box.root, input: lines.join("\n"), encoding: "utf8" };
  return spawnSync("python3", ["-c", CLIENT, file], how).stdout.trim().split("\n");
}

async function started(mode, count) {
  const box = projectAfter("echo '*.db*' >> .gitignore; save");
  sql(box, "dev.db", `pragma journal_mode=${mode}`, "create table notes(text)", ...rows(count));
  const session = await startSession(box);
  const during = async (act) => {
    const end = await session.begin("Bash", { command: "make" });
    act();
    return (await end()).text;
  };
  const contents = (file) => sql(box, file, "select count(*) from notes", "pragma integrity_check");
  return { box, during, contents };
}

describe.skipIf(WINDOWS || !which("python3"))("a SQLite database", () => {
  test.each([
    ["wal", 1, "dev.db.restored"],
    ["wal", 300, "dev.db.restored"],
    ["delete", 1, "dev.db"],
    ["delete", 300, "dev.db"],
  ])("in %s mode gets its %i deleted rows back, in %s", async (mode, count, file) => {
    const { box, during, contents } = await started(mode, count);
    expect(await during(() => sql(box, "dev.db", "delete from notes"))).toContain("dev.db");
    await box.must("undo");
    expect(contents(file)).toEqual([`[(${count},)]`, "[('ok',)]"]);
  });

  test("that is deleted with its log comes back whole", async () => {
    const { box, during, contents } = await started("wal", 20);
    await during(() => box.sh("rm dev.db*"));
    await box.must("undo");
    expect(contents("dev.db")).toEqual(["[(20,)]", "[('ok',)]"]);
  });

  test.each([
    "pragma wal_checkpoint(truncate)",
    "insert into notes values ('more')",
    "delete from notes where rowid < 4",
    "vacuum",
  ])("loses nothing by: %s", async (line) => {
    const { box, during } = await started("wal", 20);
    expect(await during(() => sql(box, "dev.db", line))).toBeUndefined();
  });

  test.each(["wal", "delete"])("that is open in %s mode is not replaced", async (mode) => {
    const { box, during, contents } = await started(mode, 20);
    const app = spawn("python3", ["-c", CLIENT, "dev.db"], { cwd: box.root });
    onTestFinished(() => app.kill());
    app.stdin.write("select 1 from notes\n");
    await once(app.stdout, "data");
    await during(() => sql(box, "dev.db", "delete from notes", "pragma wal_checkpoint(truncate)"));
    await box.must("undo");
    expect([contents("dev.db")[0], contents("dev.db.restored")[0]]).toEqual(["[(0,)]", "[(20,)]"]);
  });
});
