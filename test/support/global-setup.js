import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CEILING } from "../../src/base/files.ts";
import { prepareHeadStart } from "./head-start.js";

/** One scratch folder for the run, deleted at its end. Nothing under test sees the real home. */
export default function setup() {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "hookkit-test-")));
  process.env.HOOKKIT_SCRATCH = scratch;
  // On Windows the temp folder is inside the real profile, whose .claude would pass for a project's.
  writeFileSync(join(scratch, CEILING), "");
  process.env.GIT_CEILING_DIRECTORIES = scratch;
  process.env.LOCALAPPDATA = process.env.APPDATA = scratch;
  process.env.HOME = process.env.USERPROFILE = scratch;
  delete process.env.CLAUDE_CONFIG_DIR;
  delete process.env.CODEX_HOME;
  delete process.env.XDG_STATE_HOME;
  prepareHeadStart(scratch);
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
