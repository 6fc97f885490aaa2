import type { Call, Context, EditCall, Objection, RecipeAnswer, ShellCall } from "../../src/api.ts";
import { quoted } from "../../src/api.ts";
import { pathBelow, stringsIn } from "../../src/base/index.ts";
import type { KnownSecret } from "../../src/secrets/index.ts";
import { placeholderOf } from "../../src/secrets/index.ts";
import type { Change } from "../../src/shell/index.ts";
import { textOf } from "./disk.ts";
import type { Secrets } from "./secrets.ts";

// What needs no list of programs: a secret's value is hidden whatever prints it, and kept out of other files.

type ValueContext = Omit<Context, "options">;

export function maskOutput(call: Call, context: ValueContext): RecipeAnswer | undefined {
  const found = context.secrets.foundIn(call.output);
  if (found.length === 0) return undefined;
  if (call.canMask) return { mask: context.secrets.hide };
  const reason = `${context.wire.title} has shown the model ${listed(found, context)}, in output that cannot be masked. Replace ${found.length > 1 ? "these secrets" : "that secret"}.`;
  context.record({ verdict: "leak", reason });
  return context.isFirst("leak") ? { notice: `protect-secrets: ${reason}` } : undefined;
}

function listed(secrets: KnownSecret[], { root }: ValueContext): string {
  const names = secrets
    .slice(0, 10)
    .map(
      ({ name, file }) =>
        `${name} from ${file ? (pathBelow(root, file) ?? file) : "its environment"}`,
    );
  return names.join(", ") + (secrets.length > names.length ? " and more" : "");
}

/** Objects to a real value on its way into an ordinary file, and to a placeholder on its way over one. */
export function valueWritten(
  call: (EditCall | ShellCall) & { changes: Change[] },
  files: Secrets,
  context: ValueContext,
): Objection | undefined {
  const { secrets, root } = context;
  const given = call.kind === "shell" ? call.command : stringsIn(call.input).join("\n");
  const writes = call.changes.filter(
    ({ action, path }) => action === "write" && !path.startsWith("/dev/"),
  );
  const hasPlaceholder = given.includes("[hidden: ");
  if (writes.length === 0 || (!hasPlaceholder && secrets.foundIn(given).length === 0))
    return undefined;

  for (const [at, { path, append, source }] of writes.entries()) {
    const before = textOf(path) ?? "";
    const own =
      call.kind === "edit"
        ? call.edits.filter(({ action }) => action === "write")[at]?.path
        : undefined;
    const after =
      (own !== undefined && call.kind === "edit" && call.textAfter(own, before)) || given;
    const [had, has] = [before, after].map(secrets.foundIn) as [KnownSecret[], KnownSecret[]];
    const [actor, file] = [
      source ? "this command" : "this edit",
      quoted(pathBelow(root, path) ?? path),
    ];

    const replaced = had.find(
      (secret) =>
        !append &&
        !has.includes(secret) &&
        after.includes(placeholderOf(secret.name)) &&
        !before.includes(placeholderOf(secret.name)),
    );
    if (replaced) {
      return {
        deny: `${actor} would write a placeholder over the real value of ${replaced.name} in ${file}.`,
        instead:
          "You were shown the placeholder in place of the value. Change only the lines that you mean, and leave that one alone.",
      };
    }
    const added = has.find((secret) => !had.includes(secret));
    if (added && !files.put(path, added)) {
      return {
        deny: `${actor} would write the real value of ${added.name} into ${file}, which is no secret file.`,
        instead: "Read it from the environment, or write a made-up value.",
      };
    }
  }
  return undefined;
}
