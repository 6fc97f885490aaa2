import { Command, Option } from "commander";
import { AGENTS, DEFAULT_AGENT } from "../agents/index.ts";
import { SCOPES } from "../agents/sites.ts";
import { WIRES } from "../agents/wires.ts";
import { VERSION } from "../install/package-files.ts";
import { openWorkspace, type Workspace } from "../settings/workspace.ts";
import { printError } from "./output.ts";

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const scope = (description: string): Option =>
  new Option("-s, --scope <scope>", description).choices(SCOPES);
const agent = (fallback: string): Option =>
  new Option(
    "--agent <name>",
    `${AGENTS.map(({ name }) => name).join(", ")}; repeatable (default: ${fallback})`,
  ).argParser(collect);
const dryRun = (): Option => new Option("--dry-run", "show the changes, and write nothing");
const json = (): Option => new Option("--json", "print JSON");

/** Collects the values of an option, each checked as before. */
function repeatable(option: Option): Option {
  const check = option.parseArg?.bind(option);
  return option.argParser((value, earlier?: string[]) =>
    collect(check?.(value, "") ?? value, earlier),
  );
}

function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  $ hookkit ${line}`).join("\n")}`;
}

/** Commander's `error: unknown command 'x'`, in the form of hookkit's own errors. */
function asSentence(error: string): string {
  const text = error
    .replace(/^error: /, "")
    .trim()
    .replace("\n(", " (");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The command line. Each command's code loads only when it runs, and gives the exit code. */
export function createProgram(done: (exitCode: number) => void): Command {
  const program = new Command("hookkit")
    .description("Install, check and try hooks for Claude Code and Codex.")
    .version(VERSION)
    .option("-C <dir>", "run as if started in this folder")
    .configureOutput({ outputError: (text) => printError(asSentence(text)) })
    .showHelpAfterError("  Run it with --help for the usage.")
    .exitOverride()
    .addHelpText("after", examples("add protect-files", "list", "doctor"));
  const here = (): Workspace => openWorkspace(program.opts().C ?? ".", WIRES);

  program
    .command("add")
    .description("Install recipes, or change their options")
    .argument("[recipe...]", "recipes to add; with none, a checklist")
    .option("--all", "every recipe")
    .addOption(scope("where to install, if not in each recipe's usual scope"))
    .addOption(agent(DEFAULT_AGENT.name))
    .option(
      "--set <key=value>",
      "set an option; key+=value and key-=value edit a list; key= restores the default",
      collect,
    )
    .addOption(dryRun())
    .option("--force", "overwrite edited or newer scripts, and reset tuned entries")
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
      done(await (await import("./commands/add.ts")).add(here(), names, flags)),
    );

  program
    .command("remove")
    .description("Take recipes out, and leave the rest as it was")
    .argument("[recipe...]", "recipes to remove; with none, a checklist")
    .option("--all", "every recipe")
    .addOption(repeatable(scope("only from this scope, repeatable")))
    .addOption(agent("all"))
    .addOption(dryRun())
    .option("--force", "delete edited scripts too")
    .addOption(json())
    .addHelpText("after", examples("remove prettier", "remove --all --scope project"))
    .action(async (names, flags) =>
      done(await (await import("./commands/remove.ts")).remove(here(), names, flags)),
    );

  program
    .command("update")
    .description("Bring installed recipes to this version")
    .addOption(scope("only in this scope"))
    .addOption(agent("all"))
    .addOption(dryRun())
    .option("--force", "overwrite edited or newer scripts, and reset tuned entries")
    .addOption(json())
    .addHelpText("after", examples("update", "update --scope project --dry-run"))
    .action(async (flags) =>
      done(await (await import("./commands/update.ts")).update(here(), flags)),
    );

  program
    .command("list")
    .description("Show the recipes and every other hook here")
    .argument("[recipe]", "show this recipe's options and entries")
    .addOption(scope("only this scope"))
    .addOption(agent("all"))
    .addOption(json())
    .addHelpText(
      "after",
      `\nIt runs nothing, so it is safe in a repository that you do not trust yet.`,
    )
    .addHelpText("after", examples("list", "list protect-files", "-C ../their-repo list"))
    .action(async (name, flags) =>
      done(await (await import("./commands/list.ts")).list(here(), name, flags)),
    );

  program
    .command("doctor")
    .description("Find hooks that cannot do their job")
    .addOption(scope("only this scope"))
    .addOption(agent("all"))
    .option("--require <a,b>", "fail unless the project shares these recipes, working", collect)
    .option("--strict", "fail on warnings too")
    .option("--fix", "make the repairs that have one right answer")
    .addOption(dryRun())
    .addOption(
      new Option("--format <format>", "how to print findings").choices([
        "text",
        "json",
        "github",
        "sarif",
      ]),
    )
    .addOption(json().conflicts("format"))
    .addHelpText(
      "after",
      examples(
        "doctor",
        "doctor --strict --require protect-files,block-rm-rf",
        "doctor --fix --dry-run",
      ),
    )
    .action(async (flags) =>
      done(await (await import("./commands/doctor.ts")).doctor(here(), flags)),
    );

  program
    .command("test")
    .description("Send an event through the hooks, with no agent")
    .addOption(
      new Option("--bash <command>", "a shell command, which is never run").conflicts([
        "write",
        "read",
      ]),
    )
    .addOption(
      new Option("--write <file>", "a write to a file, which is never made").conflicts("read"),
    )
    .option("--read <file>", "a read of a file, which is never made")
    .option("--event <name>", "the event to send (with a call: the one before a tool)")
    .option("--payload <file>", "JSON fields to lay over the event; - reads stdin")
    .addOption(
      new Option("--expect <outcome>", "exit 1 on any other outcome").choices(["block", "pass"]),
    )
    .addOption(agent(DEFAULT_AGENT.name))
    .addOption(json())
    .addHelpText(
      "after",
      "\nThis runs the project's hooks as you, with their real effects.\n" +
        "Read a stranger's with `hookkit list` first.",
    )
    .addHelpText(
      "after",
      examples(
        'test --bash "rm -rf build" --expect block',
        "test --write src/app.ts --event PostToolUse",
        "test --event Notification",
      ),
    )
    .action(async (flags) => done(await (await import("./commands/test.ts")).test(here(), flags)));

  program
    .command("new")
    .description("Start a hook of your own")
    .argument("<name>", "the script's name")
    .requiredOption("--event <name>", "the event that it runs on")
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
        "new no-force-push --event PreToolUse --matcher Bash",
        "new reminders --event SessionStart --lang python",
      ),
    )
    .action(async (name, flags) =>
      done(await (await import("./commands/new.ts")).create(here(), name, flags)),
    );

  return program;
}
