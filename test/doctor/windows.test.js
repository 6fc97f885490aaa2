import { afterEach, expect, test } from "vitest";
import { hooks, SETTINGS, sandbox } from "../support/sandbox.js";
import { findingsOf } from "./examine.js";

const { platform } = process;
const pretend = (value) => Object.defineProperty(process, "platform", { value });
afterEach(() => pretend(platform));

async function onWindows(...handlers) {
  const box = sandbox({
    [SETTINGS]: hooks("Stop", "", ...handlers),
    "a.sh": "#!/usr/bin/env bash\ncat\n",
  });
  box.write("~/bash.exe", "");
  Object.assign(box.env, { PATH: "", CLAUDE_CODE_GIT_BASH_PATH: box.path("~/bash.exe") });
  pretend("win32");
  return (await findingsOf(box)).map(({ rule, message }) => `${rule}: ${message}`);
}

test("what Git Bash supplies is not missing", async () => {
  const script = '"$CLAUDE_PROJECT_DIR/a.sh"';
  expect(
    await onWindows(script, `/bin/bash ${script} b`, "/usr/bin/env cat | grep a", "no-such-tool"),
  ).toEqual(["program-not-found: no-such-tool is not on PATH here"]);
});

test("bash with args is the one of WSL", async () => {
  expect(await onWindows({ command: "bash", args: ["${CLAUDE_PROJECT_DIR}/a.sh"] })).toEqual([
    'exec-form: With "args", Windows starts the bash of WSL and not Git Bash',
  ]);
});
