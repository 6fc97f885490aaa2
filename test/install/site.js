import { RECIPES } from "../../recipes/index.ts";
import { claude } from "../../src/agents/claude/index.ts";
import { siteOf } from "../../src/agents/sites.ts";
import { sourceAt } from "../../src/agents/sources.ts";
import { findGitTree } from "../../src/base/git-tree.ts";
import { applyPlan } from "../../src/install/apply.ts";
import { findInstalled } from "../../src/install/inspect.ts";
import { parseEdits } from "../../src/install/option-edits.ts";
import { planAdd } from "../../src/install/plan-add.ts";
import { planRemove } from "../../src/install/plan-remove.ts";
import { takeSnapshot } from "../../src/install/snapshot.ts";
import { FOLDER, sandbox } from "../support/sandbox.js";

export const OPTIONS = `${FOLDER}/hookkit.json`;

/** A sandbox whose `add` and `remove` run in this process. They take names, or recipes made up for a test. */
export function siteBox(files, { agent = claude, scope = "project", ...options } = {}) {
  const box = sandbox(files, { git: false, ...options });
  const { root, home } = box;
  const workspace = { cwd: root, project: root, home, env: {}, git: findGitTree(root) };
  const site = siteOf(workspace, agent, scope);
  const recipesIn = (list) =>
    [list].flat().map((each) => RECIPES.find(({ name }) => name === each) ?? each);
  const applied = (plan) => {
    applyPlan(plan);
    return { ...plan, said: plan.warnings.join("\n") };
  };
  const planAddOf = (list, { set = [], force = false, all } = {}) => {
    const requests = [...parseEdits(set, recipesIn(list), all)].map(([recipe, edits]) => ({
      recipe,
      edits,
    }));
    const snapshot = takeSnapshot(workspace, site);
    const scripts = requests
      .map(({ recipe }) => [recipe.name, recipe.script])
      .filter(([, text]) => text);
    const shipped = { files: new Map([...snapshot.shipped.files, ...scripts]) };
    return planAdd({ ...snapshot, shipped }, requests, force);
  };
  return Object.assign(box, {
    workspace,
    site,
    planAdd: planAddOf,
    add: (list, flags) => applied(planAddOf(list, flags)),
    remove: (list, { force = false } = {}) =>
      applied(planRemove(takeSnapshot(workspace, site), recipesIn(list), force)),
    source: () => sourceAt(site, takeSnapshot(workspace, site).settings),
    installed: () => findInstalled(workspace, [site], [box.source()]),
    states: () =>
      Object.fromEntries(box.installed().map(({ recipe, state }) => [recipe.name, state])),
  });
}
