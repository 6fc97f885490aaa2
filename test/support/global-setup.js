import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** One scratch folder for the run, deleted at its end. Nothing under test sees the real home. */
export default function setup() {
  const scratch = realpathSync.native(mkdtempSync(join(tmpdir(), "hookkit-test-")));
  process.env.HOOKKIT_SCRATCH = scratch;
  process.env.HOME = process.env.USERPROFILE = scratch;
  delete process.env.CLAUDE_CONFIG_DIR;
  delete process.env.CODEX_HOME;
  delete process.env.XDG_STATE_HOME;
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
