import { parseArgs } from "node:util";
import { findGitTree } from "../../src/base/git-tree.ts";
import { agentsNamed, recipesNamed } from "../../src/cli/flags.ts";
import { applyPlan } from "../../src/install/apply.ts";
import { assign, planAssignments } from "../../src/install/assign.ts";
import { parseEdits } from "../../src/install/option-edits.ts";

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
  const edits = parseEdits(flags.set, recipesNamed(positionals, flags.all), flags.all);
  const work = assign(workspace, {
    requests: [...edits].map(([recipe, own]) => ({ recipe, edits: own })),
    agents: agentsNamed(flags, "default"),
    scope: flags.scope,
    mayBeSkipped: flags.all,
    followers: [],
  });
  applyPlan(planAssignments(workspace, work, false));
}
