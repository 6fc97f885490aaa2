import { appendToLog } from "../../src/run/state/log.ts";
import { STOP } from "./events.ts";
import { row, timeAll } from "./measure.ts";
import { cli, makeProject, type Setting } from "./scratch.ts";

const SESSIONS = 10;
/** More than the log keeps. */
const ENTRIES = 30_000;

/** track-sessions, and the personal commands with a full log. */
export function dayToDay({ top }: Setting): void {
  const app = makeProject(top, "day-to-day", ["track-sessions"]);
  app.write("empty.cjs", "");
  for (let n = 0; n < SESSIONS; n += 1) {
    app.run(app.entry("track-sessions", {}).argv, { ...STOP, session_id: `s${n}` });
  }
  const user = { env: {}, home: app.env.HOME ?? top };
  const about = { agent: "claude", recipe: "block-rm-rf", project: app.root, cwd: app.root };
  for (let n = 0; n < ENTRIES; n += 1) {
    const [time, reason] = [new Date().toISOString(), "It is a recursive delete. ".repeat(8)];
    appendToLog(user, { ...about, id: `${n}`, time, verdict: "deny", reason, key: "ab" });
  }

  const { floor, ...times } = timeAll(
    {
      floor: { argv: ["node", "empty.cjs"], project: app },
      "track-sessions at a stop": app.entry("track-sessions", STOP),
      [`status, ${SESSIONS} sessions`]: cli(app, "status", "--json"),
      "allow, with a full log": cli(app, "allow"),
    },
    10,
  );
  for (const [name, ms] of Object.entries(times)) row(name, ms, floor, "ms", "floor");
}
