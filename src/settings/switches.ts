import { member } from "./documents/tree.ts";
import { droppingFault, isSettings, type Source, type Switch } from "./source.ts";

/** The sources in which the setting at this path has the value `off`. */
export function switchesIn(
  sources: Source[],
  path: string[],
  off: unknown,
  text: string,
): Switch[] {
  return sources.flatMap((source) => {
    const node = member(source.root, ...path);
    return node && node.value === off ? { source, node, text } : [];
  });
}

/** The settings files that take effect. */
export function loadedSettings(sources: Source[]): Source[] {
  return sources.filter((source) => isSettings(source) && !droppingFault(source));
}

/** The setting that keeps a source's hooks from running, if there is one. */
export function switchedOffBy(source: Source, all: Source[]): Switch | undefined {
  const own = all.filter(({ agent }) => agent === source.agent);
  return source.agent.offSwitch?.(source, loadedSettings(own));
}
