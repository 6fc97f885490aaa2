import { join } from "node:path";
import type { SettingsWatch, Watched } from "../../api.ts";
import { attempt } from "../../base/errors.ts";
import { isObject } from "../../base/json.ts";
import { areSoundGroups } from "../watching.ts";
import { HANDLERS } from "./fields.ts";

const FILES = ["hooks.json", "config.toml"];

/** To Codex, null is as good as leaving a key out. */
function withoutNulls(_key: string, value: unknown): unknown {
  return value ?? undefined;
}

function readHooks(text: string): Watched | undefined {
  const root: unknown = attempt(() => JSON.parse(text, withoutNulls));
  if (!isObject(root)) return undefined;
  const { hooks = {}, description = "", ...strays } = root;
  const isSound =
    Object.keys(strays).length === 0 &&
    typeof description === "string" &&
    isObject(hooks) &&
    Object.values(hooks).every((groups) => areSoundGroups(groups, HANDLERS)) &&
    // JSON.parse hides a repeated event.
    Object.keys(hooks).every((event) => text.split(`"${event}"`).length <= 2);
  return isSound ? { hooks, switches: [], isTrustedAsWritten: true } : undefined;
}

/** Line by line, since a TOML parser would double what hooks must load. */
function readConfig(text: string): Watched {
  const settings: string[] = [];
  let table = "";
  for (const line of text.split("\n")) {
    const bare = line.replace(/[\s"']/g, "").replace(/#.*/, "");
    if (bare.startsWith("[")) table = `${bare.slice(1, -1)}.`;
    else if (bare) settings.push(table + bare);
  }
  const switchesOff = (setting: string): boolean =>
    (/^(?:profiles\.[^.]*\.)?features\b/.test(setting) && /hooks=false/.test(setting)) ||
    (setting.startsWith("hooks.state") && setting.includes("enabled=false"));
  return {
    switches: settings.filter(switchesOff),
    trust: settings.filter((setting) => /trusted_hash=|trust_level=trusted/.test(setting)),
  };
}

export const watch: SettingsWatch = {
  inProject: FILES.map((name) => `.codex/${name}`),
  elsewhere: (userFolder) => FILES.map((name) => join(userFolder, name)),
  read: (file, text) => (file.endsWith(".toml") ? readConfig(text) : readHooks(text)),
};
