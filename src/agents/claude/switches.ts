import { member } from "../../settings/documents/tree.ts";
import type { Source, Switch } from "../../settings/source.ts";
import { switchesIn } from "../../settings/switches.ts";

function setToTrue(sources: Source[], key: string): Switch[] {
  return switchesIn(sources, [key], true, `"${key}": true`);
}

/** Of the managed files, the last one that has a key decides it. */
function deciding(managed: Source[], key: string): Source[] {
  return managed.filter(({ root }) => member(root, key)).slice(-1);
}

/** The setting is true, or a list of what only plugins may bring. */
function pluginsOnly(managed: Source[]): Switch[] {
  const key = "strictPluginOnlyCustomization";
  return deciding(managed, key).flatMap((source) => {
    const node = member(source.root, key);
    const takesHooks = [node?.value].flat().some((value) => value === true || value === "hooks");
    return node && takesHooks
      ? { source, node, text: `"${key}": ${JSON.stringify(node.value)}` }
      : [];
  });
}

export function offSwitch(source: Source, loaded: Source[]): Switch | undefined {
  const managed = loaded.filter(({ origin }) => origin === "managed");
  const byPolicy = (key: string): Switch[] => setToTrue(deciding(managed, key), key);
  if (source.origin === "managed") return byPolicy("disableAllHooks")[0];

  // A local `false` overrides the user and the project. A project's `false` overrides nothing.
  const isOverridden = loaded.some(
    ({ origin, root }) => origin === "local" && member(root, "disableAllHooks")?.value === false,
  );
  const own = isOverridden ? [] : loaded.filter(({ origin }) => origin !== "managed");
  return [
    ...setToTrue(own, "disableAllHooks"),
    ...byPolicy("disableAllHooks"),
    ...byPolicy("allowManagedHooksOnly"),
    ...(source.pluginRoot ? [] : pluginsOnly(managed)),
  ][0];
}
