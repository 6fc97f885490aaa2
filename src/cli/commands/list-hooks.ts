import { append } from "../../base/collections.ts";
import type { JsonObject } from "../../base/json.ts";
import { positionIn } from "../../settings/documents/tree.ts";
import {
  describeHandler,
  droppingFault,
  type Handler,
  type Source,
} from "../../settings/source.ts";
import { switchedOffBy } from "../../settings/switches.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { eventLabel } from "../formats/event.ts";
import { paint, safe } from "../output.ts";

// The second half of `list`: every hook that is not a recipe's.

const OTHER_WAYS_TO_RUN =
  "commandWindows command_windows bash powershell cwd env headers input".split(" ");

interface Listed {
  agent: string;
  event: string;
  matcher: string | null;
  type: string | null;
  command: string;
  source: string;
  file: string;
  line: number;
  /** Why it does not run in an ordinary session. */
  inactive: string | null;
  handler: JsonObject;
}

export function listed(
  workspace: Workspace,
  source: Source,
  all: Source[],
  own: Set<Handler>,
): Listed[] {
  const file = shown(workspace, source.file);
  const off = switchedOffBy(source, all) && "hooks are switched off";
  const whole =
    (droppingFault(source) && "its file is dropped") ??
    off ??
    (source.dormant && `runs ${source.dormant}`);
  return source.handlers
    .filter((handler) => !own.has(handler))
    .map((handler) => ({
      agent: source.agent.name,
      event: handler.event,
      matcher: handler.matcher ?? null,
      type: handler.type ?? null,
      command: describeHandler(handler),
      source: source.origin,
      file,
      line: positionIn(source.text, handler.node.start).line,
      inactive: whole ?? (handler.skippedFor ? "the agent skips it" : null),
      handler: handler.fields,
    }));
}

export function hookLines(hooks: Listed[]): string[] {
  if (hooks.length === 0) return ["No other hooks."];
  const byEvent = new Map<string, Listed[]>();
  for (const hook of hooks) append(byEvent, eventLabel(hook.event, hook.agent), hook);
  return [
    paint.bold("Other hooks"),
    ...[...byEvent].flatMap(([heading, group]) => [
      `  ${safe(heading)}`,
      ...group.flatMap(linesOf),
    ]),
  ];
}

function linesOf(hook: Listed): string[] {
  const { matcher, type, command, source, file, line, inactive, handler } = hook;
  const condition = typeof handler.if === "string" ? ` if ${handler.if}` : "";
  const origin = paint.dim(safe(`${type ?? "no type"}  ${file}:${line} (${source})`));
  // Whatever else decides what runs, or what is sent, belongs in the picture.
  const extras = OTHER_WAYS_TO_RUN.filter(
    (key) => handler[key] !== undefined && handler[key] !== command,
  ).map((key) => `      ${safe(`${key}: ${JSON.stringify(handler[key])}`)}`);
  return [
    `    ${safe((matcher || "*") + condition)}  ${origin}`,
    `      ${paint.cyan(safe(command))}`,
    ...extras,
    ...(inactive ? [`      ${paint.yellow(`(${inactive})`)}`] : []),
  ];
}

interface Shared {
  file: string;
  agent: string;
  title: string;
}

/** The files whose hooks a second agent runs too. */
export function sharedJson(workspace: Workspace, shared: Source[]): Shared[] {
  return shared
    .filter((source) => !droppingFault(source))
    .map(({ file, agent: { name, title } }) => ({
      file: shown(workspace, file),
      agent: name,
      title,
    }));
}

export function sharedLines(shared: Shared[]): string[] {
  const lines = shared.map(({ file, title }) => `${title} also runs the hooks in ${safe(file)}.`);
  return lines.length > 0 ? ["", ...lines] : [];
}
