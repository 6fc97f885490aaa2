import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { dayToDay } from "./day-to-day.ts";
import { doctor } from "./doctor.ts";
import { entries } from "./entries.ts";
import { formatting } from "./formatting.ts";
import { growth } from "./growth.ts";
import { protectWork } from "./protect-work.ts";
import type { Setting } from "./scratch.ts";
import { startUp } from "./start-up.ts";

const SECTIONS: Record<string, (setting: Setting) => void> = {
  entries,
  "start-up": startUp,
  formatting,
  "day-to-day": dayToDay,
  "protect-work": protectWork,
  growth,
  doctor,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { commands: { type: "string" }, against: { type: "string" } },
});
const [top = "", ...named] = positionals;

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of named.length > 0 ? named : Object.keys(SECTIONS)) {
  const section = SECTIONS[name];
  if (!section)
    throw new Error(`There is no section ${name}. Choose from: ${Object.keys(SECTIONS)}`);
  console.log(`\n${name}`);
  section({ top, ...values });
}
