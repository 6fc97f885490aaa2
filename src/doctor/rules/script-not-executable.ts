import { isInside } from "../../base/files.ts";
import { isExecutable } from "../../base/programs.ts";
import { realPath } from "../../base/real-path.ts";
import { atField } from "../../checks/finding.ts";
import { shown } from "../../settings/workspace.ts";
import type { Rule } from "../rule.ts";

export const scriptNotExecutable: Rule = {
  name: "script-not-executable",
  summary: "A script is started directly and lacks the execute bit",
  check: ({ workspace, commands }) =>
    commands.flatMap(({ handler, scripts }) =>
      scripts
        .filter(({ exists, interpreter, path }) => exists && !interpreter && !isExecutable(path))
        .map(({ path, text, guarded }) => {
          const real = realPath(path);
          // A repository's settings are no reason to touch a file outside it.
          const mayChange = handler.source.origin === "user" || isInside(real, workspace.project);
          return {
            severity: guarded ? "warning" : "error",
            at: atField(handler, "command"),
            message: `${shown(workspace, path)} is not executable, so it never runs`,
            fix: `Run chmod +x on it${isInside(real, workspace.project) ? ", and commit that" : ""}.`,
            repair:
              mayChange && text !== undefined
                ? { kind: "executable", path: real, text }
                : undefined,
          };
        }),
    ),
};
