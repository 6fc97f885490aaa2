import { type EntryShape, inGroup } from "../entries.ts";

export const entries: EntryShape = {
  handler: ({ isStarter, commands, timeout }) => ({
    // Gemini CLI's messages about a hook show the name, or else the whole command.
    name: isStarter ? undefined : "hookkit",
    type: "command",
    ...commands,
    timeout: timeout && timeout * 1000,
  }),
  item: inGroup,
  needsAnchors: true,
  gap({ cwd, project }, scope) {
    if (scope === "user" || cwd === project) return undefined;
    return {
      why: `it loads project settings only when it is started in ${project}`,
      scope: "user",
    };
  },
};
