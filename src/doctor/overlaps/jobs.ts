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
  /** The hook's matcher takes such a tool, if it has one. */
  tools?: RegExp;
  /** The hook's code has each of these. */
  signs: RegExp[];
  /** On any other event of those roles, the hook does something that the recipe does not. */
  events?: RegExp;
  /** The words that the job takes, beside plumbing. */
  words: string;
  /** The pieces of its code that may say anything, such as messages. */
  free: RegExp;
  /** The options that keep what it did, given its moment, its shell commands and all its code. */
  options?(role: Role | undefined, commands: string[], code: string): string[];
}

const BLOCKS = /\bexit[ (]+2\b|["'](?:deny|block)["']/;
const FORMATTERS = "prettier biome oxfmt dprint ruff black gofmt rustfmt clang-format shfmt";
const TEST_SCRIPT = /\b(?:npm|pnpm|yarn|bun)(?: run)? test\b(?!:)/;
const TESTS = /\b(?:pytest|vitest|jest|(?:cargo|go|make|npm|pnpm|yarn|bun)(?: run)? test)\b/;
const ENV_FILE = /(?<!process)\.env\b/;
const ENV_WORDS = "env local production development";

/** Quoted text that runs no command. */
const TEXT = String.raw`(?:"(?:[^"$\x60]|\$(?!\())*"|'[^']*')`;
const textAfter = (lead: string): RegExp => new RegExp(`(?:${lead})(?: ?${TEXT})+`, "g");
const MESSAGES = textAfter(String.raw`\becho|\bprintf|(?:print|error)\(f?|[rR]eason: \(?| \+`);

const FORMATTER = new RegExp(`\\b(?:${FORMATTERS.replaceAll(" ", "|")}|cargo fmt)\\b`);

export function formattersIn(code: string): string[] {
  return Array.from(code.matchAll(new RegExp(FORMATTER, "g")), ([name]) =>
    name.replace("cargo ", "rust"),
  );
}

/** A search for `.env` with an open start or end also stops these, and protect-files by itself does not. */
function otherEnvFiles(code: string): string[] {
  const isWholeStart = /basename|[/^)]\\?\.env/.test(code);
  const isWholeEnd = /\.env(?:\(?(?:\$|\\\.)|\.\*)|==? *["']\.env["']|\*\.env[|)]/.test(code);
  return [...(isWholeStart ? [] : ["*.env"]), ...(isWholeEnd ? [] : [".envrc", ".env[-_]*"])];
}

export const JOBS: Job[] = [
  {
    recipe: "protect-files",
    why: "also stops shell commands that change those files, and lets .env.example through",
    roles: ["before-tool"],
    tools: /edit|write|replace|patch|create/i,
    signs: [/\bfile_?path\b/i, ENV_FILE, BLOCKS],
    words: `${ENV_WORDS} git package-lock.json yarn.lock pnpm-lock.yaml`,
    free: MESSAGES,
    options: (_role, _commands, code) => otherEnvFiles(code).map((name) => `protect+=${name}`),
  },
  {
    recipe: "protect-secrets",
    why: "also stops shell commands and searches that would show a secret",
    roles: ["before-tool"],
    tools: /read|view/i,
    signs: [/\bfile_?path\b/i, ENV_FILE, BLOCKS],
    words: `${ENV_WORDS} id_rsa id_ed25519`,
    free: MESSAGES,
  },
  {
    recipe: "block-rm-rf",
    alike: ["protect-work"],
    why: "reads the command as a shell does, so it stops rm -r -f and lets a commit message through",
    roles: ["before-tool"],
    signs: [/\bcommand\b/, /(?:\b|\\b)rm\b.{0,60}(?:rf|fr|recursive|\[[a-z]*r)/i, BLOCKS],
    words: "rm -rf -fr rf fr --recursive",
    free: MESSAGES,
  },
  {
    recipe: "format",
    alike: ["prettier"],
    why: "runs the project's own formatter, never downloads one, and takes file names with spaces",
    roles: ["after-tool"],
    signs: [FORMATTER],
    // Prettier and Biome serve many languages, so for them a test of the file's ending is a limit.
    words: `prettier biome oxfmt dprint ruff black gofmt rustfmt clang-format cargo fmt format
      py go rs xargs npx --yes pnpm exec uv run -w -i --write --ignore-unknown --quiet`,
    free: MESSAGES,
  },
  {
    recipe: "log-bash",
    why: "also logs commands that fail, and hides secrets",
    roles: ["before-tool", "after-tool"],
    tools: /bash|shell/i,
    signs: [/tool_input\b.{0,40}\bcommand\b/, />>|\btee -a|appendFile|open\(.{1,100}["']a["']/],
    words: "time now todate session session_id cmd date",
    free: /(?:>>|\btee -a) ?\S+/,
    options: (role) => (role === "before-tool" ? ["before=true"] : []),
  },
  {
    recipe: "tests-on-stop",
    why: "runs the tests only after a change, and checks the fix too",
    roles: ["stop"],
    signs: [TESTS],
    events: /^(?!subagent)/i,
    words: "stop_hook_active",
    // Only the first test script is free, since the recipe runs one.
    free: new RegExp(`(?<!${TEST_SCRIPT.source}[^]*)${TEST_SCRIPT.source}|${MESSAGES.source}`, "g"),
    options: (_role, commands) =>
      commands
        .filter((line) => TESTS.test(line))
        .filter((line, _, all) => all.length === 1 && !TEST_SCRIPT.test(line) && !/\$/.test(line))
        .map((line) => `command=${line}`),
  },
  {
    recipe: "git-context",
    why: "also runs after /clear, and stays short in a large repository",
    roles: ["session-start"],
    signs: [/\bgit\W{1,4}(?:status|log|branch)\b/],
    words: "git status log branch -s -sb --short --porcelain --oneline --show-current",
    // All that it prints is for the agent, so only a short heading is free.
    free: /\becho ["']?[#= ]*(?:[A-Za-z]+ ){0,2}[A-Za-z]+(?::|["'])/g,
  },
  {
    recipe: "notify",
    why: "works on every system, and names the project and the session",
    roles: [undefined, "permission", "stop"],
    signs: [/display notification|notify-send|terminal-notifier|BurntToast|MessageBox/],
    events: /^(?:notification|permissionRequest|stop|agentStop|afterAgent)$/i,
    words: `notify-send terminal-notifier -title -message osascript display notification with title
      sound name on run argv item of end message`,
    free: /notify-send(?: \w+)+|(?:notify-send|notification|title|message|name|end run'|\/\/)(?: "(?:[^"$]|\$(?!\())*"| '[\w ]*')+/g,
    options: (role) => (role === "stop" ? ["onStop=true"] : []),
  },
];
