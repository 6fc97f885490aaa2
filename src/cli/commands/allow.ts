import { firstOfEach } from "../../base/collections.ts";
import { attempt, Refusal, UsageError } from "../../base/errors.ts";
import { excerpt } from "../../base/text.ts";
import { ago, clock } from "../../base/time.ts";
import { appendToLog, type LogEntry, readLog } from "../../run/state/log.ts";
import {
  allowAlways,
  forgetPermission,
  grantPermission,
  PERMISSION_MINUTES,
  standingPermissions,
} from "../../run/state/permissions.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { fromHome } from "../formats/log-text.ts";
import { commandName, doneLine, idleLine, paint, print, printJson, safe } from "../output.ts";
import { changeState, logHere, permissionJson, permissionLine } from "../personal.ts";

type Denial = LogEntry & { key: string };

export interface AllowFlags extends Flags {
  always?: boolean;
  list?: boolean;
  forget?: boolean;
}

export function allow(workspace: Workspace, id: string | undefined, flags: AllowFlags): number {
  if (flags.list) return list(workspace, flags);
  if (flags.forget) return forget(workspace, id, flags);
  const denial = id === undefined ? latestDenial(workspace) : denialWith(id, workspace);
  const { key, ...call } = denial;
  const { command, path, cwd, project } = call;
  const time = new Date().toISOString();
  const until = changeState(workspace, () =>
    flags.always
      ? allowAlways(workspace, {
          id: call.id,
          key,
          time,
          project,
          cwd,
          ...(command && { command }),
          ...(path && { path }),
        })
      : grantPermission(workspace, key),
  );
  const reason = `You allowed this call ${until ? `once, for the next ${PERMISSION_MINUTES} minutes` : "from now on"}.`;
  attempt(() => appendToLog(workspace, { ...call, time, verdict: "allow", reason }));

  if (flags.json) {
    printJson({
      id: call.id,
      command,
      path,
      cwd,
      until: until ? new Date(until).toISOString() : null,
    });
    return 0;
  }
  print(
    doneLine(
      `Allowed ${until ? `once, until ${clock(until)}` : "from now on, for you only"}, in ${safe(fromHome(workspace, cwd))}:`,
    ),
    ...(command ?? path ?? "").split("\n").map((line) => `    ${paint.cyan(safe(line))}`),
    "  Ask the agent to try exactly that again.",
    ...(until ? [] : [`  To take it back, run: ${commandName()} allow --forget ${call.id}`]),
  );
  return 0;
}

function list(workspace: Workspace, flags: Flags): number {
  const allowed = standingPermissions(workspace, workspace.project);
  if (flags.json) printJson({ allowed: allowed.map(permissionJson) });
  else if (allowed.length === 0) print(idleLine("Nothing is always allowed in this project."));
  else print(...allowed.map((each) => permissionLine(workspace, each)));
  return 0;
}

function forget(workspace: Workspace, id: string | undefined, flags: Flags): number {
  const hint = `\`${commandName()} allow --list\` shows the ids.`;
  if (id === undefined) throw new UsageError(`--forget needs an id. ${hint}`);
  const permission = standingPermissions(workspace, workspace.project).find(
    (each) => each.id === id,
  );
  if (!permission)
    throw new Refusal(`Nothing with the id "${id}" is always allowed in this project. ${hint}`);
  changeState(workspace, () => forgetPermission(workspace, permission));
  if (flags.json) printJson({ forgotten: permissionJson(permission) });
  else print(doneLine(`No longer allowed: ${permissionLine(workspace, permission)}`));
  return 0;
}

function isDenial(entry: LogEntry): entry is Denial {
  return /^[\da-f]+$/.test(entry.key ?? "");
}

function latestDenial(workspace: Workspace): Denial {
  const log = logHere(workspace);
  const denials = log.filter(isDenial);
  const recent = denials.filter(
    ({ time }) => Date.now() - Date.parse(time) < PERMISSION_MINUTES * 60_000,
  );
  // A question counts too, since a client with nobody to ask denies the call.
  const latest = recent.find(({ verdict }) => verdict === "deny") ?? recent[0];
  const isOpen = ({ id, time }: Denial): boolean =>
    !log.some((entry) => entry.verdict === "allow" && entry.id === id && entry.time >= time);
  const open = recent.filter((each) => each.verdict === latest?.verdict && isOpen(each));
  const candidates = firstOfEach(
    firstOfEach(open, ({ session }) => session),
    ({ id }) => id,
  );
  if (candidates.length > 1) {
    const choices = candidates.map(
      ({ id, command, path }) =>
        `${commandName()} allow ${id} (${excerpt(command ?? path ?? "", 60)})`,
    );
    throw new Refusal(
      `Several sessions here were denied a call. Run one of these: ${choices.join(", ")}`,
    );
  }
  if (latest) return candidates[0] ?? latest;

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
