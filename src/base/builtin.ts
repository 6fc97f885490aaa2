interface SlowModules {
  child_process: typeof import("node:child_process");
  crypto: typeof import("node:crypto");
  module: typeof import("node:module");
}

/** One of Node's modules that are slow to load, for code that most runs never reach. */
export function builtin<Name extends keyof SlowModules>(name: Name): SlowModules[Name] {
  return process.getBuiltinModule(name) as SlowModules[Name];
}
