import { expect, test } from "vitest";
import { REPO, sandbox } from "../support/sandbox.js";

test("a recipe's mistakes do not compile", async () => {
  const box = sandbox({
    "tsconfig.json": {
      extends: `${REPO}/tsconfig.json`,
      compilerOptions: { typeRoots: [`${REPO}/node_modules/@types`] },
      include: [`${REPO}/test/run/mistakes.ts`],
    },
  });
  const compiled = await box.run(process.execPath, [`${REPO}/node_modules/typescript/bin/tsc`]);
  expect(compiled).toEqual({ code: 0, out: "", err: "" });
});
