import { errorCode } from "../base/errors.ts";
import { run } from "./run.ts";

// `hookkit list | head` closes the pipe early.
process.stdout.on("error", (error) => {
  if (errorCode(error) !== "EPIPE") throw error;
});

run(process.argv.slice(2)).then((exitCode) => {
  process.exitCode = exitCode;
});
