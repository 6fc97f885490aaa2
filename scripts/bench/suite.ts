import { cpus } from "node:os";
import { parseArgs } from "node:util";
import type { Setting } from "./scratch.ts";
import { checkpoints, commandLine, formatting, growth, guards, masking } from "./sections.ts";

const SECTIONS: Record<string, (setting: Setting) => void> = {
  guards,
  checkpoints,
  masking,
  cli: commandLine,
  formatting,
  growth,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commands: { type: "string" } },
});
const [top = "", ...named] = positionals;

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of named.length > 0 ? named : Object.keys(SECTIONS)) {
  const section = SECTIONS[name];
  if (!section)
    throw new Error(`There is no section ${name}. Choose from: ${Object.keys(SECTIONS)}`);
  console.log(`\n${name}`);
  section({ top, commands: values.commands ?? "test/cases/protect-work.jsonl" });
}
