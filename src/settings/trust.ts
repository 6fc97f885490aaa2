import { eventOf } from "../agents/agent.ts";
import { sha256 } from "../base/sha256.ts";
import { member } from "../documents/tree.ts";
import { timeoutOf } from "./invocation.ts";
import type { Handler, Source } from "./source.ts";

// Codex's record of the hooks that the user has reviewed. hookkit only ever reads it.

export type Trust = "trusted" | "untrusted" | "changed" | "disabled";

/** Nothing when there is no Codex config on this machine to judge by, as in CI. */
export function trustOf(handler: Handler, sources: Source[]): Trust | undefined {
  const { source, event, position } = handler;
  const config = sources.find(
    ({ agent, origin, format }) => agent === source.agent && origin === "user" && format === "toml",
  );
  if (!source.agent.needsTrust || !config) return undefined;
  const key = [source.file, snakeCase(event), ...position].join(":");
  const record = member(config.root, "hooks", "state", key);
  if (member(record, "enabled")?.value === false) return "disabled";
  const hash = member(record, "trusted_hash")?.value;
  if (hash === undefined) return "untrusted";
  return hash === trustHash(handler) ? "trusted" : "changed";
}

function snakeCase(name: string): string {
  return name.replace(/(?<!^)[A-Z]/g, "_$&").toLowerCase();
}

/** Codex hashes the entry as compact JSON with sorted keys, its defaults filled in. */
function trustHash(handler: Handler): string {
  const { source, event, matcher, fields } = handler;
  const spec = eventOf(source.agent, event);
  const entry = {
    event_name: snakeCase(event),
    hooks: [
      {
        async: fields.async ?? false,
        command: fields.command,
        onFailure: fields.onFailure === "block" ? "block" : undefined,
        statusMessage: fields.statusMessage ?? undefined,
        timeout: timeoutOf(handler),
        type: "command",
      },
    ],
    matcher: spec?.matches ? matcher : undefined,
  };
  return `sha256:${sha256(JSON.stringify(entry))}`;
}
