import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { hooks, SETTINGS, sandbox } from "../support/sandbox.js";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";

// Where hookkit says that a hook runs, it must run in the real client, and the other way round.

const marks = (name) => `touch "$HOME/${name}"`;
const atStart = (name) => hooks("SessionStart", undefined, marks(name));

async function listedAsActive(box) {
  const listed = JSON.parse((await box.must("list --json")).out).hooks;
  return listed.filter(({ inactive }) => !inactive).map(({ command }) => command);
}

describe.concurrent("hookkit and the real clients agree", () => {
  test("on hooks in a manifest's list and in a marketplace's entry", async () => {
    const entry = { name: "inline", strict: false, source: "./inline", ...atStart("entry") };
    const box = sandbox({
      "~/market/.claude-plugin/marketplace.json": {
        name: "m",
        owner: { name: "dev" },
        plugins: [entry, { name: "listed", source: "./listed" }],
      },
      "~/market/inline/README.md": "",
      "~/market/listed/.claude-plugin/plugin.json": {
        name: "listed",
        hooks: [atStart("item").hooks, "./more.json"],
      },
      "~/market/listed/more.json": atStart("named"),
      "~/.claude/settings.json": { enabledPlugins: { "inline@m": true, "listed@m": true } },
    });
    const path = box.path("~/market");
    const installed = (name) => [
      `${name}@m`,
      [{ scope: "user", installPath: `${path}/${name}`, version: "1" }],
    ];
    box.write("~/.claude/plugins/installed_plugins.json", {
      version: 2,
      plugins: Object.fromEntries(["inline", "listed"].map(installed)),
    });
    box.write("~/.claude/plugins/known_marketplaces.json", {
      m: {
        source: { source: "directory", path },
        installLocation: path,
        lastUpdated: new Date().toISOString(),
      },
    });
    const names = ["entry", "item", "named"];
    expect((await listedAsActive(box)).sort()).toEqual(names.map(marks));
    await claude(box, []);
    expect(names.filter((name) => box.has(`~/${name}`))).toEqual(names);
  });

  test("on the hooks of Codex's plugins", async () => {
    const plugin = (name, manifest, files) => {
      const root = `~/.codex/plugins/cache/m/${name}/1.0.0`;
      const all = { ".codex-plugin/plugin.json": { name, ...manifest }, ...files };
      return Object.fromEntries(
        Object.entries(all).map(([file, text]) => [`${root}/${file}`, text]),
      );
    };
    const box = sandbox({
      "~/.codex/config.toml": `[plugins]\n"usual@m".enabled = true\n"inline@m".enabled = true\n"off@m".enabled = false\n`,
      ...plugin("usual", {}, { "hooks/hooks.json": atStart("usual") }),
      ...plugin(
        "inline",
        { hooks: atStart("inline") },
        { "hooks/hooks.json": atStart("replaced") },
      ),
      ...plugin("off", {}, { "hooks/hooks.json": atStart("off") }),
    });
    await codex(box, []);
    const ran = ["usual", "inline", "replaced", "off"].filter((name) => box.has(`~/${name}`));
    expect(await listedAsActive(box)).toEqual(ran.map(marks));
    expect(ran).toEqual(["usual", "inline"]);
  });

  test("that a slow SessionEnd hook is ended", async () => {
    const box = sandbox({
      [SETTINGS]: hooks("SessionEnd", undefined, `sleep 4; ${marks("late")}`),
    });
    const { handlers } = JSON.parse((await box.must("test --event SessionEnd --json")).out);
    await claude(box, []);
    expect([handlers[0].timedOut, box.has("~/late")]).toEqual([true, false]);
  });

  test.each([
    [
      "SessionStart",
      "session_start",
      { additionalContextLimit: 100 },
      { additionalContextLimit: 100, async: false },
      600,
    ],
    ["SessionStart", "session_start", { additionalContextLimit: 2500 }, { async: false }, 600],
    ["SessionEnd", "session_end", { timeout: 10 }, { async: false }, 3],
  ])(
    "on what Codex hashes for trust, on %s (%s) with %j",
    async (event, event_name, fields, first, timeout) => {
      const command = marks("trusted");
      const box = sandbox({ ".codex/hooks.json": hooks(event, undefined, { command, ...fields }) });
      const entry = { event_name, hooks: [{ ...first, command, timeout, type: "command" }] };
      const hash = createHash("sha256").update(JSON.stringify(entry)).digest("hex");
      const key = `${box.path(".codex/hooks.json")}:${event_name}:0:0`;
      box.write(
        "~/.codex/config.toml",
        `[hooks.state."${key}"]\ntrusted_hash = "sha256:${hash}"\n`,
      );
      expect(await box.findings()).toEqual([]);
      await codex(box, [], { requireTrust: true });
      expect(box.has("~/trusted")).toBe(true);
    },
  );
});
