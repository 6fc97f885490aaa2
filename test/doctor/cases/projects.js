import { hooks, SETTINGS } from "../../support/sandbox.js";

// Short ways to write a project, and what a rule must say about it.

export const CODEX = ".codex/hooks.json";
export const ROOT = '"$CLAUDE_PROJECT_DIR"';
export const SCRIPT = { "a.sh": "#!/bin/sh\n" };

export const claude = (...args) => ({ [SETTINGS]: hooks(...args) });
export const codex = (...args) => ({ [CODEX]: hooks(...args) });
export const settings = (value) => ({ [SETTINGS]: value });
export const command = (handler, files) => ({
  ...claude("PostToolUse", "Bash", handler),
  ...files,
});

const RUNNERS = {
  sh: "bash",
  py: "python3",
  js: "node",
  mjs: "node",
  rb: "ruby",
  ps1: "pwsh -File",
};

/** One script on one event. `on` is the event, with any matcher after a space. */
function script(extension) {
  return (on, body, { files, ...fields } = {}) => {
    const [event, matcher] = on.split(" ");
    const line = `${RUNNERS[extension]} ${ROOT}/a.${extension}`;
    return {
      ...claude(event, matcher, { command: line, ...fields }),
      [`a.${extension}`]: `${body}\n`,
      // Tests need none of these, so the project declares them.
      "mise.toml": "[tools]\nruby = '3'\npython = '3'\njq = '1'\n",
      ...files,
    };
  };
}
export const [sh, py, js, mjs, rb, ps1] = Object.keys(RUNNERS).map(script);

/** The same project, with its hooks given to Codex. */
export function inCodex({ [SETTINGS]: own, ...files }) {
  const text = JSON.stringify(own).replaceAll(
    "$CLAUDE_PROJECT_DIR",
    "$(git rev-parse --show-toplevel)",
  );
  return { ...files, [CODEX]: text };
}

/** Projects by name, with part of the message and of the advice that each must get. */
const reports = (severity) => (message, fix, projects, options) => ({
  severity,
  message,
  fix,
  projects,
  options,
});
export const [error, warning, info] = ["error", "warning", "info"].map(reports);

/** Look-alikes by name. They get nothing from this rule, and no error or warning from any. */
export const quiet = (projects, options) => ({ projects, options });

/** Cases that are named by their own text. */
export const each = (texts, project) =>
  Object.fromEntries(texts.map((text) => [text, project(text)]));
