import { member } from "../../documents/tree.ts";
import type { Source, Switch } from "../../settings/source.ts";
import { switchesIn } from "../../settings/switches.ts";

export function offSwitch(source: Source, loaded: Source[]): Switch | undefined {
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
