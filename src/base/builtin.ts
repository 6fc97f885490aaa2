import { createRequire } from "node:module";

interface SlowModules {
  child_process: typeof import("node:child_process");
  crypto: typeof import("node:crypto");
}

/** One of Node's modules that take milliseconds to load, for code that most runs never reach. */
export function builtin<Name extends keyof SlowModules>(name: Name): SlowModules[Name] {
  return createRequire(process.execPath)(name);
}
