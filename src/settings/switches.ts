import { member, type Node } from "../documents/tree.ts";
import { droppingFault, isSettings, type Source } from "./source.ts";

/** A setting that turns hooks off. */
export interface Switch {
  source: Source;
  node: Node;
  /** As it is written: `"disableAllHooks": true`. */
  text: string;
}

function switchesIn(sources: Source[], path: string[], off: boolean, text: string): Switch[] {
  return sources.flatMap((source) => {
    const node = member(source.root, ...path);
    return node?.value === off ? { source, node, text } : [];
  });
}

/** The setting that keeps a source's hooks from running, if there is one. */
export function switchedOffBy(source: Source, all: Source[]): Switch | undefined {
  const loaded = all.filter(
    (other) => other.agent === source.agent && isSettings(other) && !droppingFault(other),
  );
  if (source.agent.name === "codex") {
    return ["hooks", "codex_hooks"].flatMap((key) =>
      switchesIn(loaded, ["features", key], false, `[features] ${key} = false`),
    )[0];
  }
  const managed = loaded.filter(({ origin }) => origin === "managed");
  const disabling = (sources: Source[]): Switch[] =>
    switchesIn(sources, ["disableAllHooks"], true, '"disableAllHooks": true');
  if (source.origin === "managed") return disabling(managed)[0];

  // A local `false` overrides the user and the project. A project's `false` overrides nothing.
  const overridden = loaded.some(
    ({ origin, root }) => origin === "local" && member(root, "disableAllHooks")?.value === false,
  );
  return [
    ...disabling(overridden ? managed : loaded),
    ...switchesIn(managed, ["allowManagedHooksOnly"], true, '"allowManagedHooksOnly": true'),
  ][0];
}
