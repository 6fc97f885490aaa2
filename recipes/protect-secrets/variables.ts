import type { Environment } from "../../src/base/index.ts";
import { redact } from "../../src/secrets/index.ts";
import type { Secret } from "./secrets.ts";

/** The secrets in a shell's variables, as the line goes on. */
export interface Variables {
  named(name: string): Secret[];
  /** What `env` would print. */
  all(): Secret[];
  assign(name: string, secrets: Secret[]): void;
  /** Takes in the variables of env files. */
  load(secrets: Secret[]): void;
}

// A shell's profile may export more than a hook is given.
const USUAL = ["API_KEY", "GITHUB_TOKEN", "AWS_SECRET_ACCESS_KEY", "DB_PASSWORD", "DATABASE_URL"];

export function variablesIn(env: Environment): Variables {
  const held = new Map<string, Secret[]>();
  const secretOf = (name: string, value: string): Secret[] => [
    { name: `$${name}`, lines: [value] },
  ];
  const named = (name: string): Secret[] => {
    const setting = `${name}=${env[name] ?? ""}`;
    // A variable is secret if the logs would hide it, unless it is only a path.
    const isSecret = !setting.includes("=/") && redact(setting) !== setting;
    return held.get(name) ?? (isSecret ? secretOf(name, `${env[name]}`) : []);
  };
  return {
    named,
    all() {
      const names = [...Object.keys(env), ...held.keys()].filter((name) => named(name).length > 0);
      const lines = [...names, ...USUAL].map(
        (name) => `${name}=${named(name)[0]?.lines?.[0] ?? "…"}`,
      );
      return [{ name: "the environment's secrets", lines, isEnv: true }];
    },
    assign: (name, secrets) => held.set(name, secrets),
    load(secrets) {
      for (const { lines = [], isHarmless } of secrets) {
        for (const line of lines) {
          const [, name, value = ""] = /^\s*(?:export +)?(\w+) *=(.+)/.exec(line) ?? [];
          if (name) held.set(name, isHarmless?.(line) ? [] : secretOf(name, value));
        }
      }
    },
  };
}
