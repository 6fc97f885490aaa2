import { type EntryShape, inGroup } from "../entries.ts";

export const entries: EntryShape = {
  handler: ({ recipe, commands, timeout }) => ({
    // Its messages about a hook show the name, or else the whole command.
    name: recipe && `hookkit-${recipe}`,
    type: "command",
    ...commands,
    timeout: timeout && timeout * 1000,
  }),
  item: inGroup,
  failClosedScopes: [],
  unsupportedOptions: () => ({
    ask: "a hook's question hangs forever when it runs with no terminal",
    denyRead: "its settings have no deny rules",
  }),
  gap({ cwd, project }, scope) {
    if (scope === "user" || cwd === project) return undefined;
    return {
      why: `it loads project settings only when it is started in ${project}`,
      scope: "user",
    };
  },
};
