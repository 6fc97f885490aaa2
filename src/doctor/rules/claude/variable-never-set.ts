import { isSettings } from "../../../settings/source.ts";
import type { Rule } from "../../rule.ts";

const PLUGIN_ROOT = /\$(?:\{CLAUDE_PLUGIN_ROOT\}|CLAUDE_PLUGIN_ROOT\b)/;

export const pluginRootOutsidePlugin: Rule = {
  name: "variable-never-set",
  summary: "A hook reads a variable that the agent does not set",
  check: ({ hooks }) =>
    hooks
      .filter(({ handler, text }) => {
        const { source, fields } = handler;
        return isSettings(source) && PLUGIN_ROOT.test([text, fields.args].flat().join(" "));
      })
      .map(({ at }) => ({
        severity: "error",
        at,
        message: "$CLAUDE_PLUGIN_ROOT is set only for a plugin's hooks, so this one never runs",
        fix: "Name the script from the project's root.",
      })),
};
