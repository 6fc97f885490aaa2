import { homedir, tmpdir } from "node:os";
import { dirname } from "node:path";
import { attempt } from "../base/errors.ts";
import { readInput, writeAll } from "../base/io.ts";
import type { HookProcess } from "./context.ts";
import type { RecipeHook } from "./hook.ts";
import { respond } from "./respond.ts";

/** A script's main function. */
export async function runHook(hook: RecipeHook, wires: HookProcess["wires"]): Promise<never> {
  const [, script = "", ...args] = process.argv;
  const reply = await respond(hook, {
    args,
    wires,
    folder: dirname(script),
    env: process.env,
    // The agent's folder may have been deleted under it.
    cwd: attempt(() => process.cwd()) ?? dirname(script),
    home: homedir(),
    temp: tmpdir(),
    readInput,
    elapsed: () => process.uptime() * 1000,
  });
  // The exit code must stand even if nobody is reading any more.
  if (reply.stdout) attempt(() => writeAll(1, `${JSON.stringify(reply.stdout)}\n`));
  if (reply.stderr) attempt(() => writeAll(2, `${reply.stderr}\n`));
  // A project's tool may have left a timer or a handle open.
  process.exit(reply.exitCode ?? 0);
}
