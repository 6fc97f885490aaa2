import { Refusal } from "../base/errors.ts";
import { readExactly } from "../base/read-file.ts";
import { type FileChange, joinPlans, type Plan } from "../install/plan/plan.ts";
import { planScope } from "../install/plan/scope.ts";
import { takeSnapshot } from "../install/snapshot.ts";
import { applyEdits } from "../settings/documents/tree.ts";
import type { Repair } from "./finding.ts";
import type { Subject } from "./rule.ts";

/** One plan for these repairs. A file is changed by one kind of repair a round. */
export function planRepairs({ workspace }: Subject, repairs: Repair[]): Plan {
  const edits = repairs.filter((repair) => repair.kind === "edit");
  const edited = [...new Set(edits.map(({ source }) => source))]
    // The offsets hold only for the text that was examined.
    .filter((source) => readExactly(source.file) === source.text)
    .map((source): FileChange => {
      const own = edits.filter((repair) => repair.source === source).map(({ edit }) => edit);
      return {
        path: source.file,
        role: "settings",
        before: source.text,
        after: applyEdits(source.text, own),
      };
    });

  const scripts = new Map(
    repairs.flatMap((repair) => (repair.kind === "executable" ? [[repair.path, repair.text]] : [])),
  );
  const executable = [...scripts].map(
    ([path, text]): FileChange => ({
      path,
      role: "script",
      before: text,
      after: text,
      executable: true,
    }),
  );

  const scopes = repairs.flatMap((repair) => (repair.kind === "reinstall" ? repair.scope : []));
  const reinstalls = [...new Set(scopes)].map((scope): Partial<Plan> => {
    try {
      const snapshot = takeSnapshot(workspace, scope);
      // Settling a conflict, or a migration, needs words that only `update` prints.
      if (snapshot.configFile?.sides) return {};
      const { files } = planScope(snapshot, { force: false, keepsOld: true });
      return { files: files.filter(({ path }) => !edited.some((change) => change.path === path)) };
    } catch (error) {
      // What stands in the way is a finding too.
      if (error instanceof Refusal) return {};
      throw error;
    }
  });
  return joinPlans([...reinstalls, { files: [...executable, ...edited] }]);
}
