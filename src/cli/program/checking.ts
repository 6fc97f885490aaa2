import { Option } from "commander";
import { DEFAULT_AGENT } from "../../agents/index.ts";
import { agent, type Cli, collect, dryRun, examples, json, scope } from "./shared.ts";

export const CHECKING = [declareList, declareDoctor, declareTest];

function declareList({ program, here, done }: Cli): void {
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
      done(await (await import("../commands/list.ts")).list(here(), name, flags)),
    );
}

function declareDoctor({ program, here, done }: Cli): void {
  program
    .command("doctor")
    .description("Find hooks that cannot do their job")
    .addOption(scope("only this scope"))
    .addOption(agent("all"))
    .option("--require <a,b>", "fail unless these recipes are in the project, and work", collect)
    .option("--strict", "fail on warnings too")
    .option("--info", "also show what works now but could break")
    .option("--fix", "fix the problems that have only one right fix")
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
      done(await (await import("../commands/doctor.ts")).doctor(here(), flags)),
    );
}

function declareTest({ program, here, done }: Cli): void {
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
      new Option("--write <file>", "a write to a file; the file is not changed").conflicts("read"),
    )
    .option("--read <file>", "a read of a file; the file is not read")
    .option("--event <name>", "the event to send, such as Stop or PostToolUse")
    .option("--payload <file>", "JSON fields to set in the event; - reads stdin")
    .addOption(
      new Option("--expect <outcome>", "exit 1 on any other outcome").choices(["block", "pass"]),
    )
    .addOption(
      new Option(
        "--recipe <name|file>",
        "try this recipe's own examples, for every agent",
      ).conflicts(["bash", "write", "read", "event", "payload", "expect"]),
    )
    .addOption(agent(DEFAULT_AGENT.name))
    .addOption(json())
    .addHelpText(
      "after",
      "\nThis runs the project's hooks as you, with their real effects.\n" +
        "In a repository that you do not trust, read them first: hookkit list",
    )
    .addHelpText(
      "after",
      examples(
        'test --bash "rm -rf build" --expect block',
        "test --write src/app.ts --event PostToolUse",
        "test --recipe ./my-rule.mjs",
      ),
    )
    .action(async (flags) => done(await (await import("../commands/test.ts")).test(here(), flags)));
}
