import { member } from "../../documents/tree.ts";
import type { Handler, Source } from "../../settings/source.ts";
import { loadedSettings } from "../../settings/switches.ts";

/** The settings that turn this one handler off, by its name or else by its command. */
export function disabledIn({ source, fields }: Handler, sources: Source[]): Source | undefined {
  return loadedSettings(sources).find(
    ({ agent, root }) =>
      agent === source.agent &&
      member(root, "hooksConfig", "disabled")?.children.some(
        ({ value }) => value === (fields.name || fields.command),
      ),
  );
}
