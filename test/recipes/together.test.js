import { describe, expect, test } from "vitest";
import { judgeCase } from "../support/project-with-secrets.js";
import { cases } from "../support/sandbox.js";

// Every command here is only text on the hook's stdin. Each guard must judge its own cases as it
// does alone, whatever the others say.

describe.each(["protect-files", "protect-secrets", "block-commands", "block-rm-rf"])(
  "with all guards on, %s",
  (guard) => {
    test.each(cases(guard).map((row) => [row.expect, row.command ?? row.input, row]))(
      "%s: %j",
      async (verdict, _call, row) => {
        const { text = "" } = await judgeCase(guard, row, { together: true });
        const objectors = text.split("\n").flatMap((line) => line.split(": ")[0].split(", "));
        expect([objectors.includes(guard), text.includes("cannot judge")]).toEqual([
          verdict === "deny",
          false,
        ]);
      },
    );
  },
);
