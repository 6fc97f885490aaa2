import { withDefaults } from "../../run/options.ts";
import { type EntryShape, flat } from "../entries.ts";

export const entries: EntryShape = {
  handler: ({ recipe, event, commands, timeout }) => ({
    ...commands,
    timeout,
    // Its own limit counts over a whole conversation. A recipe counts for itself.
    loop_limit: recipe && event === "stop" ? null : undefined,
  }),
  item: flat,
  header: { version: 1 },
  failClosedScopes: [],
  unsupportedOptions(recipe) {
    const { before = [] } = recipe.on(withDefaults(recipe.options));
    const denyRead = "its settings have no deny rules";
    const ask = "it asks only about commands, and would let an edit or a read through";
    return before.every((tool) => tool === "shell") ? { denyRead } : { denyRead, ask };
  },
};
