import { expect } from "vitest";
import { sandbox } from "../support/sandbox.js";

/** A command that prints this answer. The word SEEN is split in it, since clients quote commands. */
export const says = (output) =>
  `printf '%s\\n' '${JSON.stringify(output).replace("SEEN", "SE'EN'")}'`;
export const EXIT_2 = "echo SE'EN' >&2; exit 2";
export const once = (command) => `test -e stopped && exit 0; touch stopped; ${command}`;

/**
 * Puts a set-up through `hookkit test` and the real client. Both must give the stated verdict, and
 * agree on whether the word SEEN reaches the model. The event is the first one in the settings.
 */
export async function agree(agent, drive, file, verdict, settings) {
  const [simulated, real] = [sandbox({ [file]: settings }), sandbox({ [file]: settings })];
  const [, event] = /"hooks\\?":{\\?"(\w+)/.exec(JSON.stringify(settings));
  const call = /Tool(?:Use)?$/.test(event) ? ["--bash", "touch ran"] : [];
  const report = JSON.parse(
    (await simulated.must(["test", "--json", "--agent", agent, "--event", event, ...call])).out,
  );
  expect(report.verdict).toBe(verdict);
  expect(simulated.has("ran")).toBe(false);

  const { requests, seen } = await drive(real, [{ shell: "touch ran" }]);
  // With nobody to ask, a question ends as a denial.
  const blocked = /Stop$|AfterAgent/.test(event) ? requests > 2 : !real.has("ran");
  expect(blocked).toBe(verdict !== "pass");
  expect(seen.includes("SEEN")).toBe(report.model.join().includes("SEEN"));
}
