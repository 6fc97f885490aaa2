import { type Cli, examples, json } from "./shared.ts";

export const DAY_TO_DAY = [declareStatus, declareLog, declareAllow, declarePause, declareResume];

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
    .option("--since <time>", "only the last 30m, 2h or 7d")
    .option("--all", "in every project")
    .addOption(json())
    .addHelpText("after", examples("log", "log --all --since 2h"))
    .action(async (flags) => done((await import("../commands/log.ts")).log(here(), flags)));
}

function declareAllow({ program, here, done }: Cli): void {
  program
    .command("allow")
    .description("Let a denied call through once")
    .argument("[id]", "from the denial or the log; with none, the latest denial here")
    .addOption(json())
    .addHelpText("after", "\nThe agent must try exactly that call again, within 15 minutes.")
    .addHelpText("after", examples("allow", "allow 3f9c01ab"))
    .action(async (id, flags) =>
      done((await import("../commands/allow.ts")).allow(here(), id, flags)),
    );
}

function declarePause({ program, here, done }: Cli): void {
  program
    .command("pause")
    .description("Switch recipes off here for a while, for you")
    .argument("[recipe...]", "recipes to pause")
    .option("--all", "every recipe")
    .option("--for <time>", "how long: 30m, 2h or 7d", "1h")
    .addOption(json())
    .addHelpText("after", examples("pause tests-on-stop", "pause --all --for 10m"))
    .action(async (names, flags) =>
      done(await (await import("../commands/pause.ts")).pause(here(), names, flags)),
    );
}

function declareResume({ program, here, done }: Cli): void {
  program
    .command("resume")
    .description("End a pause early")
    .argument("[recipe...]", "recipes to resume; with none, all that are paused")
    .option("--all", "every recipe")
    .addOption(json())
    .addHelpText("after", examples("resume", "resume protect-files"))
    .action(async (names, flags) =>
      done((await import("../commands/pause.ts")).resume(here(), names, flags)),
    );
}
