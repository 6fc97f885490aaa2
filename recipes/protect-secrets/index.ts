import { join } from "node:path";
import type { Objection, SearchCall } from "../../src/api.ts";
import { ALL_TOOLS, defineRecipe, quoted, startOf } from "../../src/api.ts";
import { analyse } from "../../src/shell/index.ts";
import { maskOutput, valueWritten } from "./by-value.ts";
import { filtered, searched } from "./filtered.ts";
import { type Filter, toRegExp } from "./filters/index.ts";
import { leakIn } from "./flow.ts";
import { type Secret, secretsFor } from "./secrets.ts";
import type { Leak } from "./step.ts";

// protect-secrets has two layers.
//
// Before a call, it follows secrets by their source: a file, a variable or a token command. flow.ts
// traces them through a command's pipes and substitutions to where they would leave: printers.ts,
// senders.ts, sharers.ts and staging.ts. filters/ knows the programs that show only a part, so
// `cut -d= -f1 .env` passes.
//
// After a call, by-value.ts looks for the values themselves, and hides them from the model. That
// covers scripts that no analysis can read. Which files and values are secret is in src/secrets/.

export default defineRecipe({
  name: "protect-secrets",
  summary: "Keeps secrets out of the conversation, git and the network",
  scope: "project",
  options: {
    protect: { type: "list", default: [], paths: true, summary: "More paths that are secret" },
    allow: {
      type: "list",
      default: [],
      loosens: true,
      paths: true,
      summary: "Paths not to treat as secret",
    },
  },
  examples: { deny: [{ bash: "cat .env" }], pass: [{ bash: "ls src" }] },
  on: () => ({
    before: ["shell", "edit", "read", "search"],
    after: ALL_TOOLS,
    failuresToo: true,
    sessionStart: true,
  }),
  sessionStart(_event, { wire, env, folder, trial }) {
    if (!trial) wire.prepareMasking?.(env, join(folder, "recipes", "protect-secrets"));
    return undefined;
  },
  after: { any: maskOutput },
  before: {
    change: (call, context) => valueWritten(call, secretsFor(context), context),
    shell(call, context) {
      const leak = leakIn(context.analysis, secretsFor(context), context.env, (line) =>
        analyse(line, { ...startOf(call, context), disk: NO_DISK }),
      );
      return leak && objection(quoted(leak.source), leak.how, leak.secret);
    },
    read(call, context) {
      if (call.kind === "shell" || (call.kind === "search" && !call.showsLines)) return undefined;
      const secrets = secretsFor(context);
      const filter = { ...(call.kind === "search" && filterOf(call)), paths: call.paths };
      const opened = [...call.paths.flatMap(secrets.at), ...searched(filter, call.cwd, secrets)];
      const [secret] = filtered(opened, filter);
      return secret && objection(`this ${call.kind}`, "print", secret);
    },
  },
});

const NO_DISK = { list: () => [], kind: () => undefined };

const WAYS: Record<Leak["how"], [where: string, instead: string]> = {
  print: [
    "into the conversation",
    "Use it without showing it: `source .env && cmd`, `--env-file`, `ssh -i`. " +
      "To check it, use `ls`, `test -f`, `wc`, or `grep -q`, `-c` or `-l`. " +
      "Leave it out of a search: `--exclude`, or `git grep`.",
  ],
  copy: ["to a path that is not secret", "Leave it out, or use a secret path such as .env.bak."],
  stage: ["for git", "Add it to .gitignore, or add the other files by name."],
  send: ["to another machine", "Leave it out, or ask the user to send it."],
  serve: [
    "to the network",
    "Bind the server to 127.0.0.1, or serve a folder that holds no secret.",
  ],
  publish: ["with the package", 'List what belongs in the package under "files" in package.json.'],
};
const FOR_A_VALUE =
  "Use it without showing it: `TOKEN=$(…) cmd`. To look at variables, use `env | cut -d= -f1` or `printenv PATH`.";

function objection(actor: string, how: Leak["how"], { name, path, view }: Secret): Objection {
  const [where, usual] = WAYS[how];
  const shown = how === "print" && view?.();
  const instead = how === "print" && !path ? FOR_A_VALUE : usual;
  return {
    deny: `${actor} would ${how} ${path ? `the secret ${name}` : name} ${where}.`,
    instead: shown ? `${instead} With its secrets hidden, it holds:\n${shown}\n` : instead,
  };
}

/** Agents search with ripgrep, hidden files included. */
function filterOf({
  path,
  morePaths = [],
  pattern,
  glob,
  ignoresCase,
  readsIgnored = false,
}: SearchCall): Filter {
  const wanted = toRegExp(pattern, false, ignoresCase ? "i" : "") ?? /./;
  return {
    paths: [path, ...morePaths],
    selects: (line) => line.search(wanted) >= 0,
    reach: {
      globs: glob?.match(/(?:\{[^{}]*\}|[^\s,])+/g) ?? [],
      hidden: true,
      ignored: readsIgnored,
    },
  };
}
