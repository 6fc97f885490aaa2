import { homedir, tmpdir } from "node:os";
import { basename } from "node:path";
import { DEFAULT_AGENT } from "../agents/index.ts";
import type { Reply } from "../agents/wire.ts";
import { attempt } from "../base/errors.ts";
import { readInput, writeAll } from "../base/io.ts";
import type { Catalogue, HookProcess } from "./process.ts";
import { respond } from "./respond.ts";
import { TEAM_FLAG } from "./team/ask.ts";
import type { ImportModule } from "./team/serve.ts";
import { serveTeamRecipes } from "./team/serve.ts";

// The entry of the `runtime` bundle. Recipes' files require it for all that they share.

export * from "../api.ts";
export * from "../base/index.ts";
export * from "../saves/index.ts";
export * from "../secrets/index.ts";
export * from "../shell/index.ts";

/** The build fills this in. */
declare const CATALOGUE: Catalogue;

const LINGER_MS = 100;

/** Answers the event on stdin, and ends the process. */
export async function main(folder: string, importModule: ImportModule): Promise<never> {
  const [, script = "", agent = DEFAULT_AGENT.name] = process.argv;
  if (agent === TEAM_FLAG) return serveTeamRecipes(importModule);
  restoreEnvironment();
  const hook: HookProcess = {
    agent: agent === "--agent" ? (process.argv[3] ?? "") : agent,
    only: basename(script) === "start" ? undefined : basename(script),
    folder,
    catalogue: CATALOGUE,
    load: (name) => require(`./recipes/${name}`.toString()).default,
    env: process.env,
    // The agent's folder may have been deleted under it.
    cwd: attempt(() => process.cwd()) ?? folder,
    home: homedir(),
    temp: tmpdir(),
    readInput,
    elapsed: () => process.uptime() * 1000,
  };
  let soFar: (() => Reply) | undefined;
  process.once("exit", () => soFar && send(soFar()));
  const reply = await respond(hook, (get) => {
    soFar = get;
  });
  soFar = undefined;
  send(reply);
  const saysSomething = Object.values(reply.stdout ?? {}).some(Boolean);
  if (reply.lingers && saysSomething) await new Promise((done) => setTimeout(done, LINGER_MS));
  // A project's tool may have left a timer or a handle open.
  process.exit();
}

/** The exit code must stand even if nobody is reading any more. */
function send({ stdout, stderr, exitCode = 0 }: Reply): void {
  if (stdout) attempt(() => writeAll(1, `${JSON.stringify(stdout)}\n`));
  if (stderr) attempt(() => writeAll(2, `${stderr}\n`));
  process.exitCode = exitCode;
}

/** `run` keeps these from this Node, whose start they could slow or break. The project's tools need them. */
function restoreEnvironment(): void {
  for (const name of ["NODE_OPTIONS", "NODE_EXTRA_CA_CERTS"]) {
    const value = process.env[`HOOKKIT_${name}`];
    if (value) process.env[name] = value;
    delete process.env[`HOOKKIT_${name}`];
  }
}
