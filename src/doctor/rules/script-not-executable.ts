import { isInside } from "../../base/files.ts";
import { isExecutable } from "../../base/programs.ts";
import { realPath } from "../../base/real-path.ts";
import { shown } from "../../settings/workspace.ts";
import type { Rule } from "../rule.ts";

export const scriptNotExecutable: Rule = {
  name: "script-not-executable",
  summary: "A script is started directly and lacks the execute bit",
  check: ({ workspace, hooks }) =>
    hooks.flatMap(({ handler, at, files }) =>
      files
        .filter(({ exists, interpreter, path }) => exists && !interpreter && !isExecutable(path))
        .map(({ path, text, isOptional }) => {
          const real = realPath(path);
          // A repository's settings are no reason to touch a file outside it.
          const mayChange = handler.source.origin === "user" || isInside(real, workspace.project);
          return {
            severity: isOptional ? "warning" : "error",
            at,
            message: `${shown(workspace, path)} is not executable, so it never runs`,
            cause: "These scripts are not executable, so they never run",
            fix: `Run chmod +x on it${isInside(real, workspace.project) ? ", and commit that" : ""}.`,
            repair:
              mayChange && text !== undefined
                ? { kind: "executable", path: real, text }
                : undefined,
          };
        }),
    ),
};
