import { parseArgs } from "node:util";
import { findGitTree } from "../../src/base/git-tree.ts";
import { agentsNamed, recipesNamed } from "../../src/cli/flags.ts";
import { parseEdits } from "../../src/install/option-edits.ts";
import { applyPlan } from "../../src/install/plan/apply.ts";
import { adding, byScope } from "../../src/install/plan/orders.ts";
import { planScope } from "../../src/install/plan/scope.ts";
import { takeSnapshot } from "../../src/install/snapshot.ts";

const FLAGS = {
  all: { type: "boolean" },
  scope: { type: "string" },
  agent: { type: "string", multiple: true },
  set: { type: "string", multiple: true, default: [] },
};

/** What `hookkit add` writes for these arguments, in this process. For tests of something else. */
export function preinstall({ root, home, env }, args) {
  const { values: flags, positionals } = parseArgs({
    args,
    options: FLAGS,
    allowPositionals: true,
  });
  const workspace = { cwd: root, project: root, home, env, git: findGitTree(root) };
  const edits = parseEdits(flags.set, recipesNamed(workspace, positionals, flags.all), flags.all);
  const agents = flags.agent && agentsNamed(flags, "all");
  const requests = [...edits].map(([recipe, own]) => ({ recipe, edits: own, agents }));
  for (const [scope, own] of byScope(workspace, requests, flags.scope)) {
    const snapshot = takeSnapshot(workspace, scope);
    applyPlan(planScope(snapshot, { edit: adding(snapshot, own), force: false }));
  }
}
