import type { JsonObject } from "../base/json.ts";
import { nearMiss } from "../base/suggest.ts";
import { member, members, type Node } from "./documents/tree.ts";
import { quote, typeFault } from "./field-types.ts";
import { unknownEvent, unknownKey } from "./names.ts";
import type { Cost, Fault, Handler, Source } from "./source.ts";
import {
  type EventSpec,
  eventOf,
  type FieldType,
  handlerOf,
  type Vocabulary,
} from "./vocabulary.ts";

/** How an agent reads the lists under its events. */
export interface Grammar {
  /** Reads one item of such a list: `readGroup`, `readFlat`, or a choice between them. */
  readEntry(reader: Reader, node: Node, index: number): void;
  /** What a malformed entry costs under this event, or a malformed `hooks` with none. */
  costOf(source: Source, event: EventSpec | undefined): Cost;
  /** The cost of a group that has no `hooks`, where that differs. */
  emptyGroup?: Cost;
  /** A handler type that it knows, on an event that does not take it, is not merely skipped. */
  misplacedType?: "malformed";
  /** `null` is as good as leaving a key out. */
  takesNull?: boolean;
  /** The type of a handler that names none. Without it, the type is required. */
  usualType?: string;
  /** The field whose command this system runs, if that is not always `command`. */
  commandKey?(fields: JsonObject): string;
  /** Why it refuses a handler whose fields all have the right types. */
  refusal?(handler: Handler, cost: Cost): Fault | undefined;
}

/** Reads the entries under one event. Each method notes a fault and gives it back. */
export interface Reader {
  source: Source;
  grammar: Grammar;
  others: Vocabulary[];
  event: string;
  spec: EventSpec;
  /** What a malformed entry costs here. */
  cost: Cost;
  /** Why the agent passes over the whole event. */
  unknown: Fault | undefined;
  note(fault: Fault | undefined): Fault | undefined;
  expect(node: Node | undefined, name: string, type: FieldType): Fault | undefined;
}

/** Fills in a source's handlers, and the faults in their shape, as the agent's loader sees them. */
export function readHandlers(
  source: Source,
  hooks: Node,
  grammar: Grammar,
  others: Vocabulary[],
): void {
  const note = (fault: Fault | undefined): Fault | undefined => {
    if (fault) source.faults.push(fault);
    return fault;
  };
  if (note(typeFault(hooks, '"hooks"', "object", grammar.costOf(source, undefined)))) return;
  for (const list of members(hooks)) {
    const spec = eventOf(source.agent, list.key);
    const reader: Reader = {
      source,
      grammar,
      others,
      event: list.key,
      spec: spec ?? {},
      cost: grammar.costOf(source, spec),
      unknown: spec ? undefined : note(unknownEvent(source, hooks, list, others)),
      // Under an event that the agent does not know, it looks no further.
      note: spec ? note : () => undefined,
      expect(node, name, type) {
        if (!node || (grammar.takesNull && node.value === null)) return undefined;
        const isBlankList = node === list && !node.value;
        return this.note(typeFault(node, name, type, isBlankList ? "never-runs" : this.cost));
      },
    };
    if (reader.expect(list, list.key, "list") || list.kind !== "array") continue;
    for (const [index, entry] of list.children.entries()) grammar.readEntry(reader, entry, index);
  }
}

/** `{"matcher": …, "hooks": [handler, …]}` */
export function readGroup(reader: Reader, group: Node, index: number, keys: string[] = []): void {
  if (reader.expect(group, "A matcher group", "object")) return;
  const list = member(group, "hooks");
  if (!list) {
    const isHandler = member(group, "type") ?? member(group, "command");
    reader.note({
      rule: "missing-field",
      offset: group.start,
      message: isHandler
        ? "This handler is not inside a matcher group"
        : 'This group has no "hooks"',
      fix: 'Write it as {"matcher": …, "hooks": [{"type": …}]}.',
      effect: reader.grammar.emptyGroup ?? reader.cost,
    });
    return;
  }
  noteUnknownKeys(reader, group, "group", ["matcher", "hooks", ...keys]);
  const badMatcher = reader.expect(member(group, "matcher"), '"matcher"', "string");
  if (reader.expect(list, '"hooks" in a group', "list")) return;
  for (const [position, node] of list.children.entries()) {
    readHandler(reader, { node, group, position: [index, position] }, badMatcher);
  }
}

/** A handler that holds its own matcher. */
export function readFlat(reader: Reader, node: Node, index: number): void {
  const badMatcher = reader.expect(member(node, "matcher"), '"matcher"', "string");
  readHandler(reader, { node, group: node, position: [index, 0] }, badMatcher);
}

function readHandler(
  reader: Reader,
  place: Pick<Handler, "node" | "group" | "position">,
  badMatcher: Fault | undefined,
): void {
  const { source, event, grammar } = reader;
  if (reader.expect(place.node, "A handler", "object") || place.node.kind !== "object") return;
  const fields = place.node.value as JsonObject;
  const matcher = member(place.group, "matcher")?.value;
  const handler: Handler = {
    ...place,
    source,
    event,
    matcher: typeof matcher === "string" ? matcher : undefined,
    type: typeof fields.type === "string" ? fields.type : grammar.usualType,
    fields,
    commandKey: grammar.commandKey?.(fields) ?? "command",
    skippedFor: undefined,
  };
  const own = checkHandler(reader, handler);
  source.handlers.push({ ...handler, skippedFor: reader.unknown ?? badMatcher ?? own });
}

/** Notes every fault of a handler, and gives the first that keeps it from loading. */
function checkHandler(reader: Reader, handler: Handler): Fault | undefined {
  const { source, grammar, cost } = reader;
  const { node, group, type } = handler;
  const missing = (message: string, fix: string): Fault | undefined =>
    reader.note({ rule: "missing-field", offset: node.start, message, fix, effect: cost });
  const typeNode = member(node, "type");
  if (!typeNode && !type) return missing('This handler has no "type"', 'Add "type": "command".');
  const spec = handlerOf(source.agent, type);
  const unsupported = typeNode && reader.note(unsupportedType(reader, typeNode));
  if (!spec || unsupported) return unsupported;

  const fields = { ...spec.required, ...spec.optional };
  const known = [
    "type",
    ...Object.keys(fields),
    ...(spec.forGuests ?? []),
    ...(group === node ? ["matcher"] : []),
  ];
  noteUnknownKeys(reader, node, "handler", known);
  const faults = [
    ...Object.keys(spec.required)
      .filter((key) => !member(node, key))
      .map((key) => missing(`This ${type} handler has no "${key}"`, "Add it.")),
    ...Object.entries(fields).map(([key, kind]) =>
      reader.expect(member(node, key), `"${key}"`, kind),
    ),
  ];
  return faults.find(Boolean) ?? reader.note(grammar.refusal?.(handler, cost));
}

function noteUnknownKeys(
  { source, others, note }: Reader,
  node: Node,
  place: "group" | "handler",
  known: string[],
): void {
  for (const child of members(node)) note(unknownKey(source.agent, child, place, known, others));
}

function unsupportedType(
  { source, grammar, event, spec, cost }: Reader,
  type: Node,
): Fault | undefined {
  const { agent } = source;
  const allowed = spec.types ?? Object.keys(agent.handlers);
  if (typeof type.value === "string" && allowed.includes(type.value)) return undefined;
  const name = String(type.value);
  const isKnown = handlerOf(agent, type.value) !== undefined;
  return {
    rule: "unsupported-handler",
    offset: type.start,
    message: isKnown
      ? `${agent.title} skips ${name} handlers on ${event}`
      : `${agent.title} has no handler type ${quote(type.value)}`,
    fix: `Use "${nearMiss(name, allowed) ?? allowed.join('" or "')}".`,
    effect: isKnown && !grammar.misplacedType ? "never-runs" : cost,
  };
}
