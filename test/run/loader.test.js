import fs from "node:fs";
import { expect, test } from "vitest";
import { STATE } from "../personal/support.js";
import { bash, FOLDER, withRecipe } from "../support/sandbox.js";

test("compiled code is kept, and never stands in for a file that has changed or a cache that is damaged", async () => {
  const box = withRecipe("block-rm-rf");
  const denial = async (options) => (await box.fire("block-rm-rf", bash("rm -r x"), options)).text;
  expect(await denial()).toContain("block-rm-rf: ");
  const [folder] = fs.readdirSync(box.temp).map((name) => `${box.temp}/${name}`);
  const caches = fs.readdirSync(folder).filter((name) => name.includes(process.version));
  expect(caches.length).toBeGreaterThan(3);

  const guard = fs.readdirSync(box.path(`${FOLDER}/lib`)).find((name) => name.startsWith("guard-"));
  box.edit(`${FOLDER}/lib/${guard}`, "${guard}: ${", "${guard}! ${");
  expect(await denial()).toContain("block-rm-rf! ");

  for (const name of caches)
    fs.truncateSync(`${folder}/${name}`, fs.statSync(`${folder}/${name}`).size - 99);
  expect(await denial()).toContain("block-rm-rf! ");
  expect(await denial({ env: { TMPDIR: "/dev/null/none" } })).toContain("block-rm-rf! ");
});

test("without the part that hides secrets, a denial holds and is left out of the log", async () => {
  const box = withRecipe("block-rm-rf");
  await box.fire("block-rm-rf", bash("rm -r first"));
  const parts = fs.readdirSync(box.path(`${FOLDER}/lib`));
  fs.rmSync(box.path(`${FOLDER}/lib/${parts.find((name) => name.startsWith("redaction-"))}`));
  expect((await box.fire("block-rm-rf", bash("rm -r second"))).verdict).toBe("deny");

  const [log] = fs.readdirSync(box.path(`${STATE}/log`));
  expect(box.read(`${STATE}/log/${log}`).match(/(?<="command":"rm -r )\w+/g)).toEqual(["first"]);
});
