import { type Agent, eventOf } from "../agents/agent.ts";
import { nearMiss } from "../base/suggest.ts";
import type { JsonDocument } from "../documents/json.ts";
import { member, members, type Node } from "../documents/tree.ts";
import { quote, typeFault } from "./field-types.ts";
import { type Fault, isSettings, type SourceFile } from "./source.ts";

// What is wrong with a file as a whole, outside its `hooks`.

const effect = "drops-file";

export function jsonFaults(agent: Agent, document: JsonDocument): Fault[] {
  const { text, root, comments, trailingCommas } = document;
  const faults: Fault[] = [];
  if (agent.strictFile && text.startsWith("\uFEFF")) {
    faults.push({
      rule: "byte-order-mark",
      offset: 0,
      message: "The file starts with a byte order mark",
      fix: "Save it as UTF-8 without one.",
      effect,
      repair: { offset: 0, end: 1, text: "" },
    });
  }
  if (agent.strictFile && text.trim() === "") {
    const message = "The file is empty";
    faults.push({ rule: "syntax-error", offset: 0, message, fix: "Write {} in it.", effect });
  }
  for (const { offset } of comments) {
    const fix = "Move the comment out of this file.";
    faults.push({ rule: "json-comment", offset, message: "JSON has no comments", fix, effect });
  }
  for (const offset of trailingCommas) {
    faults.push({
      rule: "trailing-comma",
      offset,
      message: "JSON allows no trailing comma",
      fix: "Delete the comma.",
      effect,
      repair: { offset, end: offset + 1, text: "" },
    });
  }
  return faults.concat(root ? duplicateKeys(agent, root) : []);
}

function duplicateKeys(agent: Agent, node: Node): Fault[] {
  const earlier = new Map<string | undefined, Node>();
  return node.children.flatMap((child) => {
    const lost = child.key === undefined ? undefined : earlier.get(child.key);
    earlier.set(child.key, child);
    const inner = child.kind === "scalar" ? [] : duplicateKeys(agent, child);
    if (!lost || child.key === undefined) return inner;
    const holdsHooks = child.key === "hooks" || eventOf(agent, child.key) !== undefined;
    const differs = JSON.stringify(lost.value) !== JSON.stringify(child.value);
    const losesCommand = child.key === "command" && member(node, "type") !== undefined;
    const losesHooks = differs && (losesCommand || (holdsHooks && lost.children.length > 0));
    const fault: Fault = {
      rule: "duplicate-key",
      offset: child.start,
      message: `${quote(child.key)} is here twice${agent.strictFile ? "" : ", and only this one counts"}`,
      fix: "Merge the two.",
      effect: agent.strictFile ? effect : losesHooks ? "never-runs" : "suspect",
    };
    return [fault, ...inner];
  });
}

export function topLevelFaults(source: SourceFile, root: Node): Fault[] {
  const { agent } = source;
  if (source.format !== "json") return [];
  if (root.kind !== "object") return [typeFault(root, "The file", "object", effect) ?? []].flat();
  const mistyped = Object.entries(isSettings(source) ? agent.settings : {}).flatMap(
    ([path, type]) => {
      const node = member(root, ...path.split("."));
      const absent = !node || (agent.takesNull && node.value === null);
      return (!absent && typeFault(node, `"${path}"`, type, effect)) || [];
    },
  );
  const strays = members(root)
    .filter(({ key }) => key !== "hooks")
    .flatMap((node) => strayHooks(agent, node) ?? strayKey(agent, node) ?? []);
  return [...mistyped, ...strays];
}

/** Events beside `hooks`, or under another key. */
function strayHooks(agent: Agent, node: Node & { key: string }): Fault | undefined {
  const holder = node.key === "permissions" ? member(node, "hooks") : node;
  const events = [node, ...members(holder)].filter(
    ({ key, children }) => eventOf(agent, key) && children.length > 0,
  );
  if (!holder || events.length === 0) return undefined;
  const strict = events.some(({ key }) => eventOf(agent, key)?.strict);
  const drops = agent.strictFile || strict;
  // Under a key such as "disabledHooks" they were put aside on purpose.
  const meant = events[0] === node || holder !== node || nearMiss(node.key, ["hooks"]);
  if (!drops && !meant) return undefined;
  return {
    rule: "event-outside-hooks",
    offset: holder.start,
    message: `${events[0]?.key} is outside the top-level "hooks", so its hooks never run`,
    fix: 'Move it into "hooks" at the top level.',
    effect: drops ? effect : "never-runs",
  };
}

function strayKey(agent: Agent, { key, start }: Node & { key: string }): Fault | undefined {
  if (!agent.strictFile || Object.hasOwn(agent.settings, key)) return undefined;
  const allowed = ["hooks", ...Object.keys(agent.settings)].map(quote).join(" and ");
  const message = `${quote(key)} is not allowed at the top level`;
  return { rule: "unknown-key", offset: start, message, fix: `Keep only ${allowed}.`, effect };
}
