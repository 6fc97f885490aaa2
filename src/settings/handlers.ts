import { type EventSpec, eventOf, type FieldType, handlerOf } from "../agents/agent.ts";
import type { JsonObject } from "../base/json.ts";
import { nearMiss } from "../base/suggest.ts";
import { member, members, type Node } from "../documents/tree.ts";
import { quote, typeFault } from "./field-types.ts";
import { unknownEvent, unknownKey } from "./names.ts";
import { type Fault, isSettings, type Source } from "./source.ts";

/** Reads the entries under one event. Each method notes a fault and gives it back. */
interface Reader {
  source: Source;
  event: string;
  spec: EventSpec;
  /** What a malformed entry costs here. */
  effect: Fault["effect"];
  note(fault: Fault | undefined): Fault | undefined;
  expect(node: Node | undefined, name: string, type: FieldType): Fault | undefined;
}

/** Fills in a source's handlers, and the faults in their shape, as the agent's loader sees them. */
export function readHandlers(source: Source, hooks: Node): void {
  const { agent } = source;
  const note = (fault: Fault | undefined): Fault | undefined => {
    if (fault) source.faults.push(fault);
    return fault;
  };
  if (note(typeFault(hooks, '"hooks"', "object", agent.strictFile ? "drops-file" : "never-runs"))) {
    return;
  }
  for (const node of members(hooks)) {
    // Codex keeps its trust records among the events of config.toml.
    if (source.format === "toml" && node.key === "state") continue;
    const spec = eventOf(agent, node.key);
    const drops = agent.strictFile || (spec?.strict && isSettings(source));
    const effect = drops ? "drops-file" : "never-runs";
    const reader: Reader = {
      source,
      event: node.key,
      spec: spec ?? {},
      effect,
      // Under an event that the agent does not know, it looks no further.
      note: spec ? note : () => undefined,
      expect(at, name, type) {
        if (!at || (agent.takesNull && at.value === null)) return undefined;
        return this.note(
          typeFault(at, name, type, at === node && !at.value ? "never-runs" : effect),
        );
      },
    };
    const unknown = spec ? undefined : note(unknownEvent(source, hooks, node));
    if (reader.expect(node, node.key, "list") || node.kind !== "array") continue;
    node.children.forEach((group, index) => {
      readGroup(reader, group, index, unknown);
    });
  }
}

function readGroup(reader: Reader, group: Node, index: number, inherited: Fault | undefined): void {
  const { source, event } = reader;
  if (reader.expect(group, "A matcher group", "object")) return;
  const [matcher, list] = [member(group, "matcher"), member(group, "hooks")];
  if (!list) {
    const isHandler = member(group, "type") ?? member(group, "command");
    reader.note({
      rule: "missing-field",
      offset: group.start,
      message: isHandler
        ? "This handler is not inside a matcher group"
        : 'This group has no "hooks"',
      fix: 'Write it as {"matcher": …, "hooks": [{"type": …}]}.',
      effect: source.agent.strictFile ? "never-runs" : reader.effect,
    });
    return;
  }
  for (const node of members(group)) {
    reader.note(unknownKey(source.agent, node, "group", ["matcher", "hooks"]));
  }
  const badMatcher = reader.expect(matcher, '"matcher"', "string");
  if (reader.expect(list, '"hooks" in a group', "list")) return;
  list.children.forEach((node, position) => {
    if (reader.expect(node, "A handler", "object") || node.kind !== "object") return;
    const own = checkHandler(reader, node);
    source.handlers.push({
      source,
      event,
      matcher: typeof matcher?.value === "string" ? matcher.value : undefined,
      fields: node.value as JsonObject,
      node,
      group,
      position: [index, position],
      skippedFor: inherited ?? badMatcher ?? own,
    });
  });
}

/** Notes every fault of a handler, and gives the first that keeps it from loading. */
function checkHandler(reader: Reader, node: Node): Fault | undefined {
  const { source, effect } = reader;
  const type = member(node, "type");
  const missing = (key: string, fix: string): Fault | undefined => {
    const message = `This ${key === "type" ? "" : `${type?.value} `}handler has no "${key}"`;
    return reader.note({ rule: "missing-field", offset: node.start, message, fix, effect });
  };
  if (!type) return missing("type", 'Add "type": "command".');
  const spec = handlerOf(source.agent, type.value);
  const unsupported = reader.note(unsupportedType(reader, type, node));
  if (!spec || unsupported) return unsupported;

  const fields = { ...spec.required, ...spec.optional };
  for (const child of members(node)) {
    reader.note(unknownKey(source.agent, child, "handler", ["type", ...Object.keys(fields)]));
  }
  return [
    ...Object.keys(spec.required).map((key) =>
      member(node, key) ? undefined : missing(key, "Add it."),
    ),
    ...Object.entries(fields).map(([key, kind]) =>
      reader.expect(member(node, key), `"${key}"`, kind),
    ),
  ].find(Boolean);
}

function unsupportedType(reader: Reader, type: Node, handler: Node): Fault | undefined {
  const fields = handler.value as JsonObject;
  const { source, event, spec } = reader;
  const { agent } = source;
  const fault = { rule: "unsupported-handler", offset: type.start, effect: "never-runs" } as const;
  const allowed = spec.types ?? Object.keys(agent.handlers);
  const name = String(type.value);
  if (!allowed.includes(name) || typeof type.value !== "string") {
    const fix = `Use "${nearMiss(name, allowed) ?? allowed.join('" or "')}".`;
    if (handlerOf(agent, type.value)) {
      return {
        ...fault,
        message: `${agent.title} skips ${name} handlers on ${event}`,
        fix,
      };
    }
    const message = `${agent.title} has no handler type ${quote(type.value)}`;
    return { ...fault, message, fix, effect: reader.effect };
  }
  if (
    agent.strictFile &&
    fields.onFailure === "block" &&
    (fields.async || event === "SessionEnd")
  ) {
    const message = `${agent.title} skips a handler that cannot block yet has "onFailure": "block"`;
    const offset = member(handler, "onFailure")?.start ?? type.start;
    return { ...fault, offset, message, fix: 'Take out "onFailure".' };
  }
  return undefined;
}
