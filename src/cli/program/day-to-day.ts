import { Option } from "commander";
import { type Cli, dryRun, examples, json } from "./shared.ts";

export const DAY_TO_DAY = [
  declareStatus,
  declareLog,
  declareUndo,
  declareAllow,
  declarePause,
  declareResume,
  declareSubfolders,
];

function declareSubfolders({ program, here, done }: Cli): void {
  program
    .command("subfolders")
    .description("Run the project's hooks in sessions that start below its root, for you")
    .option("--off", "take that out again")
    .addOption(dryRun())
    .addOption(json())
    .action(async (flags) =>
      done(await (await import("../commands/subfolders.ts")).subfolders(here(), flags)),
    );
}

function declareStatus({ program, here, done }: Cli): void {
  program
    .command("status")
    .description("Show which of your sessions needs you")
    .option("--watch", "keep it up to date, until Ctrl-C")
    .addOption(json())
    .addHelpText("after", examples("add track-sessions", "status --watch"))
    .action(async (flags) =>
      done(await (await import("../commands/status.ts")).status(here(), flags)),
    );
}

function declareLog({ program, here, done }: Cli): void {
  program
    .command("log")
    .description("Show what the recipes denied, asked and saved")
    .option("--since <time>", "how far back to look, such as 30m, 2h or 7d")
    .option("--all", "in every project")
    .addOption(json())
    .addHelpText("after", examples("log", "log --all --since 2h"))
    .action(async (flags) => done((await import("../commands/log.ts")).log(here(), flags)));
}

function declareUndo({ program, here, done }: Cli): void {
  program
    .command("undo")
    .description("Bring back work that was lost")
    .argument(
      "[id|path]",
      "a save, or a file to take back one version (default: the latest loss here)",
    )
    .addOption(
      new Option("--list", "show the saves or a file's versions, and restore nothing").conflicts(
        "forget",
      ),
    )
    .option("--forget", "delete this save or this file's copies, which may hold a secret")
    .addOption(dryRun())
    .addOption(json())
    .addHelpText("after", examples("undo", "undo src/app.ts", "undo --list", "undo .env --forget"))
    .action(async (id, flags) =>
      done((await import("../commands/undo.ts")).undo(here(), id, flags)),
    );
}

function declareAllow({ program, here, done }: Cli): void {
  program
    .command("allow")
    .description("Let a denied call through, once or always")
    .argument("[id]", "the id of a denial (default: the latest in this project)")
    .addOption(
      new Option("--always", "from now on, for you, in this project").conflicts(["list", "forget"]),
    )
    .addOption(new Option("--list", "show what is always allowed here").conflicts("forget"))
    .option("--forget", "take back what --always allowed")
    .addOption(json())
    .addHelpText(
      "after",
      "\nThe agent must try exactly that call again. Without --always, within 15 minutes.",
    )
    .addHelpText("after", examples("allow", "allow 3f9c01ab --always", "allow --forget 3f9c01ab"))
    .action(async (id, flags) =>
      done((await import("../commands/allow.ts")).allow(here(), id, flags)),
    );
}

function declarePause({ program, here, done, builtIn }: Cli): void {
  program
    .command("pause")
    .description("Switch recipes off for a while, only for you")
    .argument("[recipe...]", "recipes to pause")
    .option("--all", "every recipe")
    .option("--for <time>", "how long, such as 30m, 2h or 7d", "1h")
    .addOption(json())
    .addHelpText("after", examples("pause tests-on-stop", "pause --all --for 10m"))
    .action(async (names, flags) =>
      done((await import("../commands/pause.ts")).pause(here(), names, flags, builtIn)),
    );
}

function declareResume({ program, here, done, builtIn }: Cli): void {
  program
    .command("resume")
    .description("End a pause early")
    .argument("[recipe...]", "recipes to resume; with none, all that are paused")
    .option("--all", "every recipe")
    .addOption(json())
    .addHelpText("after", examples("resume", "resume protect-files"))
    .action(async (names, flags) =>
      done((await import("../commands/pause.ts")).resume(here(), names, flags, builtIn)),
    );
}

/** Not for the folder's `cli`, which would grow by the prompts and the secrets. */
export function declareSend({ program, here, done }: Cli): void {
  program
    .command("send")
    .description("Get a note to the session that it is for")
    .argument("[text...]", "the note. Piped text is added to it")
    .addOption(new Option("--to <session>", "a session's id, branch or project").conflicts("port"))
    .option("--port <n>", "the session in the worktree that serves this port")
    .option(
      "--file <path>",
      "a file for the agent to look at; can be repeated",
      (path, all: string[] = []) => [...all, path],
    )
    .addOption(dryRun())
    .addOption(json())
    .addHelpText(
      "after",
      examples('send --port 3000 --file shot.png "The price overlaps the button"'),
    )
    .action(async (words, flags) =>
      done(await (await import("../commands/send.ts")).send(here(), words, flags)),
    );
}
