import { RECIPES } from "../../recipes/index.ts";
import { claude } from "../../src/agents/claude/index.ts";
import { siteOf } from "../../src/agents/sites.ts";
import { sourceAt } from "../../src/agents/sources.ts";
import { findGitTree } from "../../src/base/git-tree.ts";
import { findInstalled } from "../../src/install/installed.ts";
import { parseEdits } from "../../src/install/option-edits.ts";
import { applyPlan } from "../../src/install/plan/apply.ts";
import { adding, removing } from "../../src/install/plan/orders.ts";
import { planScope } from "../../src/install/plan/scope.ts";
import { takeSnapshot } from "../../src/install/snapshot.ts";
import { sandbox } from "../support/sandbox.js";

/** A sandbox whose `add` and `remove` give their plans. They take recipes, or their names. */
export function siteBox(files, { agent = claude, scope = "project", ...options } = {}) {
  const box = sandbox(files, { git: false, ...options });
  const { root, home } = box;
  const workspace = { cwd: root, project: root, home, env: {}, git: findGitTree(root) };
  const site = siteOf(workspace, agent, scope);
  const snapshot = () => takeSnapshot(workspace, scope);
  const recipesIn = (list) =>
    [list].flat().map((each) => RECIPES.find(({ name }) => name === each) ?? each);
  const applied = (plan) => {
    applyPlan(plan);
    return { ...plan, said: plan.warnings.join("\n") };
  };
  const planAdd = (list, { set = [], force = false, all } = {}) => {
    const requests = [...parseEdits(set, recipesIn(list), all)].map(([recipe, edits]) => ({
      recipe,
      edits,
      agents: [agent],
    }));
    const now = snapshot();
    return planScope(now, { edit: adding(now, requests), force });
  };
  return Object.assign(box, {
    workspace,
    site,
    planAdd,
    add: (list, flags) => applied(planAdd(list, flags)),
    remove(list, { force = false } = {}) {
      const names = recipesIn(list).map(({ name }) => name);
      return applied(planScope(snapshot(), { ...removing(names), force }));
    },
    source: () => sourceAt(site, snapshot().settingsOf(site).document),
    installed: () => findInstalled(workspace, [site], [box.source()]),
    states: () =>
      Object.fromEntries(box.installed().map(({ recipe, state }) => [recipe.name, state])),
  });
}
