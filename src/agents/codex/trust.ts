import { sha256 } from "../../base/sha256.ts";
import { member } from "../../settings/documents/tree.ts";
import { commandOf } from "../../settings/invocation.ts";
import type { Handler, Review, Source, Trust } from "../../settings/source.ts";
import { eventOf } from "../../settings/vocabulary.ts";

// Codex's record of the hooks that the user has reviewed. hookkit only ever reads it.

const USUAL_CONTEXT_LIMIT = 2500;

export const review: Review = { place: "/hooks", keyOf, trustOf };

function keyOf({ source, event, position }: Handler): string {
  return [source.file, snakeCase(event), ...position].join(":");
}

function trustOf(handler: Handler, sources: Source[]): Trust | undefined {
  const { source } = handler;
  const config = sources.find(
    ({ agent, origin, format }) => agent === source.agent && origin === "user" && format === "toml",
  );
  if (source.origin === "managed") return "trusted";
  // Only a command in the settings is known to be hashed as below.
  if (!config || source.origin === "plugin" || handler.type !== "command") return undefined;
  const record = member(config.root, "hooks", "state", keyOf(handler));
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
        additionalContextLimit:
          fields.additionalContextLimit === USUAL_CONTEXT_LIMIT
            ? undefined
            : (fields.additionalContextLimit ?? undefined),
        async: fields.async ?? false,
        command: commandOf(handler),
        onFailure: fields.onFailure === "block" ? "block" : undefined,
        statusMessage: fields.statusMessage ?? undefined,
        timeout: source.agent.secondsFor(handler),
        type: "command",
      },
    ],
    matcher: spec?.matches ? matcher : undefined,
  };
  return `sha256:${sha256(JSON.stringify(entry))}`;
}
