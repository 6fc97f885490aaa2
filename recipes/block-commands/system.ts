import { isKnown, UNKNOWN } from "../../src/base/index.ts";
import { interpreted, isAmong } from "../../src/shell/index.ts";
import { type Command, feedersOf } from "./parse/commands.ts";
import { hasFlag, operandsOf } from "./parse/words.ts";

const RUNTIME = /^(?:node(?:js)?|deno|bun|python[\d.]*w?|ruby|javaw?|php|perl|dotnet)(?:\.exe)?$/i;
const PICKS_PROCESSES = "pgrep pidof grep get-process where-object where ?";
const DOWNLOADS = "curl wget invoke-webrequest invoke-restmethod";

function namesRuntime(command: Command): boolean {
  // A name may be a pattern, `^node$` or `[n]ode|vite`, or taskkill's filter.
  const names = operandsOf(command).flatMap((word) =>
    word.replace(/[[\]^$*]|^imagename eq /gi, "").split(/[,|]/),
  );
  // The flags below pick among the processes, or send no signal.
  return names.some((name) => RUNTIME.test(name)) && !hasFlag(command, "-P -F -g -t -n -o -0");
}

export function killsRuntime(command: Command): boolean {
  const pickers = feedersOf(command).filter(
    (feeder) => isAmong(feeder.program, PICKS_PROCESSES) && !hasFlag(feeder, "-v"),
  );
  return namesRuntime(command) || (pickers.length > 0 && pickers.every(namesRuntime));
}

export function formatsDisk(command: Command): boolean {
  return operandsOf(command).some((target) => target.startsWith("/dev/") || !isKnown(target));
}

export function runsDownload(command: Command): boolean {
  const words = command.argv.slice(1);
  const { code, file } = interpreted(command.program, words) ?? { code: words[0] ?? UNKNOWN };
  const isUnseen = code === UNKNOWN || /^(?:-|\/dev\/(?:stdin|fd\/\d+))$/.test(code ?? file ?? "");
  return isUnseen && feedersOf(command).some(({ program }) => isAmong(program, DOWNLOADS));
}
