import { RECIPES } from "../../../recipes/index.ts";
import { stamp } from "../../../src/install/stamp.ts";
import { FOLDER, hooks, SETTINGS } from "../../support/sandbox.js";
import { each, error, info, quiet, warning } from "./projects.js";

const GUARD = `${FOLDER}/recipes/block-rm-rf`;
const OPTIONS = `${FOLDER}/hookkit.json`;
const REQUIRED = { required: RECIPES.filter(({ name }) => name === "block-rm-rf") };

const MINE = 'export default { summary: "Ours", prompt: () => undefined };\n';
const withOwn = (change) => async (box) => {
  box.write("mine.mjs", MINE);
  await box.must("add ./mine.mjs");
  change?.(box);
};
const withPreset = (change) => async (box) => {
  box.write("../team/hookkit.json", { recipes: { "block-rm-rf": {} } });
  await box.must("add ../team --yes");
  await change?.(box);
};
const after = (args, change) => async (box) => {
  box.preinstall(args);
  await change?.(box);
};
const guard = (change) => after("block-rm-rf", change);
const edited = (box) => box.edit(GUARD, "use strict", "mine");
const entry = (from, to) => guard((box) => box.edit(SETTINGS, from, to));
const withNode = (body) =>
  guard((box) => {
    box.write("~/bin/node", `#!/bin/sh\n${body}\n`);
    box.env.PATH = `${box.path("~/bin")}:${box.env.PATH}`;
  });

export default {
  "recipe-script": [
    error("is missing", "hookkit update", {
      "a missing script": guard((box) => box.delete(GUARD)),
    }),
    error("package.json", "hookkit update", {
      "under a package of ES modules": guard((box) => [
        box.write("package.json", { type: "module" }),
        box.delete(`${FOLDER}/package.json`),
      ]),
    }),
    warning("was edited", "hookkit update --force", { "an edited script": guard(edited) }),
    quiet({ "a fresh install": guard() }),
  ],
  "recipe-no-entry": [
    warning("block-rm-rf", "hookkit", {
      "a script with no entry": guard((box) => box.write(SETTINGS, {})),
    }),
    warning("that matches Bash", "hookkit update", { "a narrowed matcher": entry("Bash|", "") }),
    quiet({ "a wider matcher": entry("Bash|", "Bash|WebFetch|") }),
  ],
  "recipe-changed": [
    warning("has changed", "hookkit update", {
      "an edit": withOwn((box) => box.edit(`${FOLDER}/recipes/mine.mjs`, "prompt", "stop")),
    }),
    quiet({
      "other line ends": withOwn((box) => box.edit(`${FOLDER}/recipes/mine.mjs`, "\n", "\r\n")),
    }),
  ],
  "preset-edited": [
    error("team", "hookkit update --force", {
      "an edited copy": withPreset((box) =>
        box.edit(`${FOLDER}/presets/team/hookkit.json`, "{}", '{"ask":true}'),
      ),
    }),
    quiet({ "a fresh copy": withPreset() }),
  ],
  "preset-loosened": [
    warning('"allow" loosens block-rm-rf', "change the preset", {
      "an exception": withPreset((box) => box.must("add block-rm-rf --set allow=dist")),
    }),
    quiet({ "one more recipe": withPreset((box) => box.must("add git-context")) }),
  ],
  "recipe-not-loaded": [
    info(
      "is off for Claude Code",
      "hookkit subfolders",
      { "in a subfolder": guard((box) => box.write("sub/keep", "")) },
      { cwd: "sub" },
    ),
    quiet({ "in the root": guard() }),
  ],
  "recipe-outdated": [
    info("another build", "hookkit update", {
      "an older script": guard((box) => box.write(GUARD, stamp("block-rm-rf", "0.0.1", ""))),
    }),
    quiet({ "a fresh install": guard() }),
  ],
  "recipe-paused": [
    info("is paused for you until", "hookkit resume", {
      "a pause of everything": guard((box) => box.must("pause --all")),
    }),
    quiet({ "a pause of another recipe": guard((box) => box.must("pause notify")) }),
  ],
  "recipe-entry": [
    info("not as hookkit would write it", "hookkit update --force", {
      "a condition": entry('"timeout"', '"if": "Bash(rm *)", "timeout"'),
    }),
    quiet({
      "a longer timeout": entry(": 10", ": 20"),
      "a timeout from its options": after("tests-on-stop --set command=true --set timeout=980"),
    }),
  ],
  "recipe-options": [
    error(
      "so ",
      "the file",
      each(["{"], (text) => guard((box) => box.write(OPTIONS, text))),
    ),
    error("cannot use this", "hookkit list block-rm-rf", {
      "a wrong type": guard((box) =>
        box.write(OPTIONS, { recipes: { "block-rm-rf": { ask: 1 } } }),
      ),
    }),
    warning("is not a recipe", "block-rm-rf", {
      "a misspelled recipe": guard((box) => box.write(OPTIONS, { recipes: { "block-rmrf": {} } })),
    }),
    quiet({ "a list": after("block-rm-rf --set allow=dist") }),
  ],
  "recipe-not-ready": [
    warning("prettier does nothing", "prettier", { "no Prettier": after("prettier") }),
    warning("tests-on-stop does nothing", "command", { "no test command": after("tests-on-stop") }),
    quiet({
      "Prettier in a package": after("prettier", (box) =>
        box.write("packages/ui/package.json", { devDependencies: { prettier: "^3" } }),
      ),
    }),
  ],
  "recipe-not-shared": [
    warning("git ignores", ".gitignore", {
      "an ignored folder": guard((box) => box.write(".gitignore", ".agents/")),
    }),
    quiet({ "the local scope": after("block-rm-rf --scope local") }),
  ],
  "recipe-twice": [
    warning("runs twice", "hookkit update", {
      "beside an older format": guard((box) => {
        box.write("~/.claude/hooks/hookkit/block-rm-rf", stamp("block-rm-rf", "0.1.0", ""));
        box.write(
          "~/.claude/settings.json",
          hooks("PreToolUse", "Bash", 'node "$HOME/.claude/hooks/hookkit/block-rm-rf"'),
        );
      }),
    }),
    quiet({
      "in two agents": guard((box) => box.preinstall("block-rm-rf --agent codex")),
      "in two scopes": guard((box) => box.preinstall("block-rm-rf --scope user")),
    }),
  ],
  "guard-self-test": [
    error("failed its self-test", "node", {
      "a node that does nothing": withNode("exit 0"),
      "a node that fails": withNode("exit 9"),
    }),
    quiet({
      "loosened guards": after(
        "protect-files block-rm-rf --agent claude --agent codex --set allow=*",
      ),
    }),
  ],
  "required-recipe": [
    error(
      "is not in the project's shared settings",
      "hookkit add block-rm-rf --scope project",
      {
        absent: {},
        "only in the local scope": after("block-rm-rf --scope local"),
      },
      REQUIRED,
    ),
    error(
      "is required, but",
      "Undo that",
      {
        "in a file that git ignores": guard((box) => box.write(".gitignore", "settings.json")),
        "with no time to run": entry(": 10", ": 0.001"),
        edited: guard(edited),
        "with everything allowed": after("block-rm-rf --set allow=*"),
        "with a narrowed matcher": entry("Bash|", ""),
        "with a changed command": entry('"command": "', '"command": "true || '),
        "behind a condition": entry('"timeout"', '"if": "Bash(rm *)", "timeout"'),
        "switched off": entry("{", '{"disableAllHooks": true,'),
      },
      REQUIRED,
    ),
    info(
      "is loosened by",
      "Check that",
      { "with allow": after("block-rm-rf --set allow=dist") },
      REQUIRED,
    ),
    quiet({ "a fresh install": guard() }, REQUIRED),
  ],
};
