import { relativePath } from "../relative-path.ts";

/** A hook starts in whichever folder the model has changed to. */
export const pathAfterCd = relativePath(({ project }, { source, event, matcher }) => {
  const comesFirst = event === "Setup" || (event === "SessionStart" && matcher === "startup");
  if (source.pluginRoot) return { folder: source.pluginRoot, spelling: "$CLAUDE_PLUGIN_ROOT" };
  return comesFirst ? undefined : { folder: project, spelling: "$CLAUDE_PROJECT_DIR" };
});
