import { Option } from "commander";
import { DEFAULT_AGENT } from "../../agents/index.ts";
import { agent, type Cli, collect, dryRun, examples, json, repeatable, scope } from "./shared.ts";

export const SETTING_UP = [declareInit, declareAdd, declareRemove, declareUpdate, declareNew];

function declareInit({ program, here, done }: Cli): void {
  program
    .command("init")
    .description("Set up the recipes that fit this project")
    .option("-y, --yes", "take the proposal without asking")
    .option("--set <key=value>", "set an option of the recipes that have it", collect)
    .option("--replace", "also remove your hooks that a recipe does better")
    .addOption(scope("where to install, if not in the project"))
    .addOption(agent("those in use"))
    .addOption(dryRun())
    .addOption(json())
    .addHelpText("after", examples("init", "init --yes --replace --dry-run"))
    .action(async (flags) => done(await (await import("../commands/init.ts")).init(here(), flags)));
}

function declareAdd({ program, here, done }: Cli): void {
  program
    .command("add")
    .description("Install recipes, or change their options")
    .argument(
      "[recipe...]",
      "a name, a .mjs file, or a preset's folder or git+URL#ref; with none, a checklist",
    )
    .option("-y, --yes", "take a preset without asking")
    .option("--all", "every recipe")
    .addOption(scope("where to install, if not in each recipe's usual scope"))
    .addOption(agent(`those in hookkit.json, or else ${DEFAULT_AGENT.name}`))
    .option(
      "--set <key=value>",
      "set an option; key+=value and key-=value edit a list; key= restores the default",
      collect,
    )
    .addOption(dryRun())
    .option("--force", "overwrite edited or newer scripts, and edited entries")
    .addOption(json())
    .addHelpText(
      "after",
      examples(
        "add protect-files block-rm-rf",
        "add block-rm-rf --set allow=node_modules --set allow=dist",
        "add --all --agent claude --agent codex --dry-run",
      ),
    )
    .action(async (names, flags) =>
      done(await (await import("../commands/add.ts")).add(here(), names, flags)),
    );
}

function declareRemove({ program, here, done }: Cli): void {
  program
    .command("remove")
    .description("Remove recipes, and change nothing else")
    .argument("[recipe...]", "recipes or presets to remove; with none, a checklist")
    .option("--all", "every recipe")
    .addOption(repeatable(scope("only from this scope, repeatable")))
    .addOption(agent("all"))
    .addOption(dryRun())
    .option("--force", "delete edited scripts and your team's own recipes too")
    .addOption(json())
    .addHelpText("after", examples("remove prettier", "remove --all --scope project"))
    .action(async (names, flags) =>
      done(await (await import("../commands/remove.ts")).remove(here(), names, flags)),
    );
}

function declareUpdate({ program, here, done }: Cli): void {
  program
    .command("update")
    .description("Bring the files and entries in line with hookkit.json, and to this version")
    .addOption(
      new Option("--check", "change nothing, and exit 1 if they disagree with it").conflicts([
        "latest",
        "force",
      ]),
    )
    .option("--latest", "move each preset to its newest commit")
    .option("-y, --yes", "do that without asking")
    .addOption(scope("only in this scope"))
    .addOption(agent("all"))
    .addOption(dryRun())
    .option("--force", "overwrite edited or newer scripts, and edited entries")
    .addOption(json())
    .addHelpText("after", examples("update", "update --scope project --dry-run"))
    .action(async (flags) =>
      done(await (await import("../commands/update.ts")).update(here(), flags)),
    );
}

function declareNew({ program, here, done }: Cli): void {
  program
    .command("new")
    .description("Start a recipe or a hook of your own")
    .argument("<name>", "its name")
    .addOption(
      new Option("--recipe", "a recipe: one file for all agents").conflicts([
        "event",
        "matcher",
        "lang",
      ]),
    )
    .option("--event <name>", "for a plain hook, the event that it runs on")
    .option("--matcher <matcher>", "the tools, or other values, that it runs for")
    .addOption(
      new Option("--lang <language>", "its language, if not node").choices([
        "node",
        "python",
        "sh",
      ]),
    )
    .addOption(scope("where to register it, if not in the project"))
    .addOption(agent(DEFAULT_AGENT.name))
    .addOption(dryRun())
    .addHelpText(
      "after",
      examples(
        "new applied-migrations --recipe",
        "new no-force-push --event PreToolUse --matcher Bash",
        "new reminders --event SessionStart --lang python",
      ),
    )
    .action(async (name, flags) =>
      done(await (await import("../commands/new.ts")).create(here(), name, flags)),
    );
}
