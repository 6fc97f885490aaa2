import { attempt } from "../../base/errors.ts";
import { Refusal } from "../../base/refusal.ts";
import { excerpt } from "../../base/text.ts";
import { ago, clock } from "../../base/time.ts";
import { appendToLog, type LogEntry, readLog } from "../../run/state/log.ts";
import { grantPermission, PERMISSION_MINUTES } from "../../run/state/permissions.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { fromHome } from "../formats/log-text.ts";
import { commandName, doneLine, paint, print, printJson, safe } from "../output.ts";
import { changeState, logHere } from "../personal.ts";

type Denial = LogEntry & { key: string };

export function allow(workspace: Workspace, id: string | undefined, flags: Flags): number {
  const denial = id === undefined ? latestDenial(workspace) : denialWith(id, workspace);
  const { key, ...call } = denial;
  const until = changeState(workspace, () => grantPermission(workspace, key));
  const reason = `You allowed this call once, for the next ${PERMISSION_MINUTES} minutes.`;
  const time = new Date().toISOString();
  attempt(() => appendToLog(workspace, { ...call, time, verdict: "allow", reason }));

  const { command, path, cwd } = call;
  if (flags.json) {
    printJson({ id: call.id, command, path, cwd, until: new Date(until).toISOString() });
    return 0;
  }
  print(
    doneLine(`Allowed once, until ${clock(until)}, in ${safe(fromHome(workspace, cwd))}:`),
    ...(command ?? path ?? "").split("\n").map((line) => `    ${paint.cyan(safe(line))}`),
    "  Ask the agent to try exactly that again.",
  );
  return 0;
}

function isDenial(entry: LogEntry): entry is Denial {
  return /^[\da-f]+$/.test(entry.key ?? "");
}

function latestDenial(workspace: Workspace): Denial {
  const denials = logHere(workspace).filter(isDenial);
  const recent = denials.filter(
    ({ time }) => Date.now() - Date.parse(time) < PERMISSION_MINUTES * 60_000,
  );
  // A question counts too, since a client with nobody to ask denies the call.
  const latest = recent.find(({ verdict }) => verdict === "deny") ?? recent[0];
  if (latest) return latest;

  const [old] = denials;
  if (!old)
    throw new Refusal(
      `There is no denied call to allow in this project. See: ${commandName()} log`,
    );
  throw new Refusal(
    `The latest denial here was ${ago(old.time)}: ${excerpt(old.command ?? old.path ?? "", 100)}. ` +
      `If you mean that one, run: ${commandName()} allow ${old.id}`,
  );
}

/** In any project, since the user's terminal may be somewhere else. */
function denialWith(id: string, workspace: Workspace): Denial {
  const entries = readLog(workspace).filter((entry) => entry.id === id);
  const [denial, ...others] = entries.filter(isDenial);
  if (others.some(({ key }) => key !== denial?.key)) {
    throw new Refusal(`Two different calls have the id ${id}, so neither was allowed.`);
  }
  if (denial) return denial;
  throw new Refusal(
    entries.some(({ verdict }) => verdict === "deny")
      ? `${id} cannot be allowed. ${entries[0]?.reason}`
      : `No denied call has the id "${id}". \`${commandName()} log\` shows the ids.`,
  );
}
