import type { Role } from "../../settings/vocabulary.ts";

// The jobs for which people paste hooks from guides, and the recipe that does each better.

export interface Job {
  recipe: string;
  /** Other recipes with much the same job. */
  alike?: string[];
  /** Completes "<recipe> …". */
  why: string;
  /** The moments that such a hook runs at. A notification has no role. */
  roles: (Role | undefined)[];
  /** Its matcher takes such a tool, if it has one. */
  tools?: RegExp;
  /** Its code has each of these. */
  signs: RegExp[];
  /** What it runs for this job. Any other program, plumbing aside, is other work. */
  programs?: string;
  /** For a guard, the words of its patterns. Any other word is a rule of the user's own. */
  patterns?: string;
  /** This in its code is other work too. */
  beyond?: RegExp;
  /** The options that keep what it did, given its moment and its shell commands. */
  options?(role: Role | undefined, commands: string[]): string[];
}

const BLOCKS = /\bexit[ (]+2\b|["'](?:deny|block)["']/;
const FORMATTERS = "prettier biome oxfmt dprint ruff black gofmt rustfmt clang-format shfmt";
const TEST_SCRIPT = /\b(?:npm|pnpm|yarn|bun)(?: run)? test\b(?!:)/;
const TESTS = /\b(?:pytest|vitest|jest|(?:cargo|go|make|npm|pnpm|yarn|bun)(?: run)? test)\b/;
const ENV_FILE = /(?<!process)\.env\b/;
const ENV_WORDS = "env local production development example sample template";

export const JOBS: Job[] = [
  {
    recipe: "protect-files",
    why: "also stops shell commands that change those files, and lets .env.example through",
    roles: ["before-tool"],
    tools: /edit|write|replace|patch|create/i,
    signs: [/\bfile_?path\b/i, ENV_FILE, BLOCKS],
    patterns: `${ENV_WORDS} git package lock json yarn pnpm yaml`,
  },
  {
    recipe: "protect-secrets",
    why: "also stops shell commands and searches that would show a secret",
    roles: ["before-tool"],
    tools: /read|view/i,
    signs: [/\bfile_?path\b/i, ENV_FILE, BLOCKS],
    patterns: `${ENV_WORDS} pem key id_rsa id_ed25519 ssh aws credentials`,
  },
  {
    recipe: "block-rm-rf",
    alike: ["protect-work"],
    why: "reads the command as a shell does, so it stops rm -r -f and lets a commit message through",
    roles: ["before-tool"],
    signs: [/\bcommand\b/, /(?:\b|\\b)rm\b.{0,60}(?:rf|fr|recursive|\[[a-z]*r)/i, BLOCKS],
    patterns: "rm rf fr recursive force",
  },
  {
    recipe: "format",
    alike: ["prettier"],
    why: "runs the project's own formatter, never downloads one, and takes file names with spaces",
    roles: ["after-tool"],
    signs: [new RegExp(`\\b(?:${FORMATTERS.replaceAll(" ", "|")}|cargo fmt)\\b`)],
    programs: `${FORMATTERS} cargo`,
    beyond: /\b(?:eslint|oxlint|tsc|mypy|clippy|(?:ruff|biome|cargo) (?:check|lint|test))\b/,
  },
  {
    recipe: "log-bash",
    why: "also logs commands that fail, and hides secrets",
    roles: ["before-tool", "after-tool"],
    tools: /bash|shell/i,
    signs: [/tool_input\b.{0,40}\bcommand\b/, />>|\btee -a|appendFile|open\(.{1,100}["']a["']/],
    programs: "tee touch",
    beyond: BLOCKS,
    options: (role) => (role === "before-tool" ? ["before=true"] : []),
  },
  {
    recipe: "tests-on-stop",
    why: "runs the tests only after a change, and checks the fix too",
    roles: ["stop"],
    signs: [TESTS],
    programs: "pytest vitest jest cargo go make npm pnpm yarn bun git",
    beyond: /\b(?:lint|eslint|tsc|typecheck|build|clippy|vet|git (?:add|commit|push))\b/,
    options: (_role, commands) =>
      commands
        .filter((line) => TESTS.test(line) && !TEST_SCRIPT.test(line) && !line.includes("$"))
        .slice(0, 1)
        .map((line) => `command=${line}`),
  },
  {
    recipe: "git-context",
    why: "also runs after /clear, and stays short in a large repository",
    roles: ["session-start"],
    signs: [/\bgit\W{1,4}(?:status|log|branch)\b/],
    programs: "git",
    // Another git command, a file that it shows, or a sentence for the agent.
    beyond: /\bgit (?:fetch|pull|stash|checkout|switch)\b|\bcat +[\w."'$]|(?:\b[a-z]+ ){5}/i,
  },
  {
    recipe: "notify",
    why: "works on every system, and names the project and the session",
    roles: [undefined, "permission", "stop"],
    signs: [/display notification|notify-send|terminal-notifier|BurntToast|MessageBox/],
    programs: "osascript notify-send terminal-notifier powershell pwsh afplay paplay uname",
    options: (role) => (role === "stop" ? ["onStop=true"] : []),
  },
];
