import { join } from "node:path";
import type { Node } from "../../settings/documents/tree.ts";
import { members } from "../../settings/documents/tree.ts";
import type { SettingsWatch } from "../agent.ts";

const FILES = ["hooks.json", "config.toml"];

/** The values under a node, each as `a.b.c=value`. */
function settingsUnder(node: Node | undefined, path: string[] = []): string[] {
  if (node?.kind !== "object") return node ? [`${path.join(".")}=${node.value}`] : [];
  return members(node).flatMap((child) => settingsUnder(child, [...path, child.key]));
}

const SWITCH =
  /^(?:(?:profiles\.[^.]*\.)?features\.(?:codex_)?hooks|hooks\.state\..*\.enabled)=false$/;

export const watch: SettingsWatch = {
  inProject: FILES.map((name) => `.codex/${name}`),
  elsewhere: (userFolder) => FILES.map((name) => join(userFolder, name)),
  switchesIn: (root) => settingsUnder(root).filter((setting) => SWITCH.test(setting)),
  trustIn: (root) =>
    settingsUnder(root).filter((setting) => /trusted_hash=|trust_level=trusted$/.test(setting)),
};
