import type { Call, HookEvent, Moment } from "../agents/events.ts";
import { isCall, toolPath } from "../agents/events.ts";
import { kindOf } from "../base/files.ts";
import type { JsonObject } from "../base/json.ts";
import { isObject } from "../base/json.ts";
import { locate } from "../base/paths.ts";
import type { Analysis } from "../shell/index.ts";
import { isAmong, parseArgs } from "../shell/index.ts";
import type { Context } from "./context.ts";

// From an event to the handlers of a recipe that take it.

/** `["before", "shell"]`, or `["stop"]`, with what that handler gets. */
export type Delivery = [path: [string] | [string, string], event: object];

/** Programs that show the files which they are given. */
const READERS = "cat tac nl head tail less more bat od xxd strings get-content gc type";
/** The same, where some operands are patterns or scripts. */
const SEARCHERS = "grep egrep fgrep rg ag sed awk jq cut sort diff select-string";

export function deliveriesOf(
  event: HookEvent,
  moment: Moment,
  context: Pick<Context, "analysis" | "home">,
): Delivery[] {
  if (!isCall(event)) return [[[moment], event]];
  const to = (handler: string, more?: object): Delivery => [
    [moment, handler],
    { ...event, ...more },
  ];
  if (moment === "after") {
    const paths = event.kind === "edit" && event.ok !== false ? writtenPaths(context.analysis) : [];
    return [
      to("any"),
      ...(paths.length > 0 ? [to("edit", { paths })] : []),
      ...(event.kind === "shell" ? [to("shell")] : []),
    ];
  }
  const { runs, changes } = context.analysis;
  const paths = readPaths(event, context);
  return [
    ...(event.kind === "shell" ? [to("shell", { runs })] : []),
    ...(changes.length > 0 ? [to("change", { changes })] : []),
    ...(paths.length > 0 ? [to("read", { paths })] : []),
    ...(event.kind === "other" ? [to("tool")] : []),
    to("any"),
  ];
}

/** The handler that a recipe has at this place, if any. */
export function handlerAt(
  recipe: object,
  [moment, kind]: Delivery[0],
): ((event: object, context: object) => unknown) | undefined {
  const group = (recipe as JsonObject)[moment];
  const handler = kind === undefined ? group : isObject(group) && group[kind];
  return typeof handler === "function"
    ? handler.bind(kind === undefined ? recipe : group)
    : undefined;
}

function writtenPaths({ changes }: Analysis): string[] {
  return [...new Set(changes.filter(({ action }) => action === "write").map(({ path }) => path))];
}

function readPaths(call: Call, context: Pick<Context, "analysis" | "home">): string[] {
  if (call.kind === "read" || call.kind === "search") {
    const more = (call.kind === "search" && call.morePaths) || [];
    return [call.path, ...more].map((path) => toolPath(path, call, context.home));
  }
  const { runs, reads } = context.analysis;
  const named = runs.flatMap(({ name, argv, cwd }) => {
    const isReader = isAmong(name, READERS);
    if (!isReader && !isAmong(name, SEARCHERS)) return [];
    const { operands } = parseArgs(argv.slice(1), {
      valued: isReader && name !== "cat" ? "-n -c" : "",
    });
    return operands.map((path) => locate(cwd, path)).filter((path) => isReader || kindOf(path));
  });
  return [...new Set([...reads.map(({ path }) => path), ...named])];
}
