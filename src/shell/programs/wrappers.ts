import { BELOW } from "../../base/marks.ts";
import { programName } from "../../base/paths.ts";
import { type Args, has, optionValue, parseArgs } from "../syntax/args.ts";

/** A program that runs the command in its arguments. Option names have spaces between. */
interface Wrapper {
  valued?: string;
  /** With one of these options it only reports, and runs nothing. */
  inert?: string;
  /** Options that name the folder to run in. */
  chdir?: string;
  /** Options whose value is shell text. */
  script?: string;
  /** Operands that come before the command, such as timeout's duration. */
  skip?: number;
  /** Subcommands that run a command: `npm exec`. */
  verbs?: string;
  /** Programs that it also runs with no verb. Not any: `pnpm rm -r` is pnpm's own rm. */
  direct?: string;
  /** It hands its operands to a shell, with this between them. */
  viaShell?: " " | "\n";
  /** Options and subcommands that run the command in the packages of a monorepo. */
  spreads?: string;
  /** It finds or fetches the program by itself. */
  managed?: boolean;
  /** Builtins such as `cd` act on the current shell through it. */
  transparent?: boolean;
}

const PACKAGE_BINS =
  "rimraf del-cli premove shx cross-env dotenv concurrently lerna prettier hookkit";
const NPX: Wrapper = {
  valued: "-p --package -c --call -w --workspace",
  script: "-c --call",
  spreads: "-w --workspace --workspaces",
};
const PYTHON_RUNNER: Wrapper = {
  valued: "--with -p --python --project --directory --group --extra --env-file -n --name",
  chdir: "--directory",
  verbs: "run",
  managed: true,
};

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    sudo: {
      valued: "-u --user -g --group -h --host -p --prompt -C -D --chdir -r -t -T -U -R",
      inert: "-l --list -v --validate -V -e --edit",
      chdir: "-D --chdir",
    },
    doas: { valued: "-u -C" },
    env: {
      valued: "-u --unset -C --chdir -S --split-string -P",
      chdir: "-C --chdir",
      script: "-S --split-string",
    },
    command: { inert: "-v -V", transparent: true },
    builtin: { transparent: true },
    noglob: { transparent: true },
    nocorrect: { transparent: true },
    repeat: { skip: 1 },
    exec: { valued: "-a" },
    nohup: {},
    setsid: {},
    busybox: {},
    chronic: {},
    time: { valued: "-f --format -o --output" },
    timeout: { valued: "-s --signal -k --kill-after", skip: 1 },
    gtimeout: { valued: "-s --signal -k --kill-after", skip: 1 },
    nice: { valued: "-n --adjustment" },
    ionice: { valued: "-c --class -n --classdata" },
    stdbuf: { valued: "-i -o -e" },
    caffeinate: { valued: "-t -w" },
    strace: { valued: "-e -o -p -s" },
    flock: { valued: "-w --timeout -E -c --command", script: "-c --command", skip: 1 },
    su: { valued: "-c --command -s --shell -g", script: "-c --command", skip: 1 },
    watch: { valued: "-n --interval", viaShell: " " },
    concurrently: { valued: "-n --names -c", viaShell: "\n", managed: true },
    hyperfine: { viaShell: "\n", managed: true },
    wsl: { valued: "-d -u --cd", managed: true },
    mise: { verbs: "exec x", skip: 2, managed: true },
    direnv: { verbs: "exec", skip: 2, managed: true },
    lerna: { valued: "--scope", verbs: "exec", spreads: "exec", managed: true },
    "cross-env": { managed: true },
    dotenv: { valued: "-e -v -c", managed: true },
    shx: { managed: true },
    corepack: { managed: true },
    npx: { ...NPX, managed: true },
    pnpx: { ...NPX, managed: true },
    bunx: { ...NPX, managed: true },
    npm: { ...NPX, valued: `${NPX.valued} --prefix`, verbs: "exec x", managed: true },
    pnpm: {
      valued: "-C --dir -F --filter --package",
      chdir: "-C --dir",
      verbs: "exec dlx",
      spreads: "-r --recursive -F --filter",
      direct: PACKAGE_BINS,
      managed: true,
    },
    yarn: {
      valued: "--cwd -p --package",
      chdir: "--cwd",
      verbs: "exec dlx run",
      spreads: "workspace workspaces",
      direct: PACKAGE_BINS,
      managed: true,
    },
    bun: { valued: "--cwd", chdir: "--cwd", verbs: "x run", direct: PACKAGE_BINS, managed: true },
    uv: PYTHON_RUNNER,
    poetry: PYTHON_RUNNER,
    pipenv: PYTHON_RUNNER,
    conda: PYTHON_RUNNER,
    git: { valued: "-C -c", verbs: "submodule", skip: 2, viaShell: " ", managed: true },
    bundle: { verbs: "exec", managed: true },
  }),
);

export interface Wrapped extends Pick<Wrapper, "managed" | "transparent"> {
  argv: string[];
  script: string | undefined;
  cwd: string | undefined;
  /** `NAME=value` words before the command. */
  assignments: string[];
}

/** What a wrapper would run, or nothing if this is no wrapper or it runs nothing. */
export function unwrap(name: string, words: readonly string[]): Wrapped | undefined {
  const wrapper = WRAPPERS.get(name);
  // `yarn workspace web …` and `yarn workspaces foreach …` go on as plain yarn does.
  const own = name === "yarn" && words[0]?.startsWith("workspace") ? words.slice(2) : words;
  const args = wrapper && commandArgs(wrapper, own);
  if (!wrapper || !args || has(args, wrapper.inert)) return undefined;

  const operands = args.operands.slice(args.operands[0] === "-" ? 1 : 0);
  const count = operands.findIndex((word) => !/^\w+=/.test(word));
  const argv = count < 0 ? [] : operands.slice(count);
  const script = optionValue(args, wrapper.script);
  const spreads =
    has(args, wrapper.spreads) || wrapper.spreads?.split(" ").includes(words[0] ?? "");
  return {
    argv,
    script: script ? [script, ...argv].join(" ") : wrapper.viaShell && argv.join(wrapper.viaShell),
    cwd: spreads ? BELOW : optionValue(args, wrapper.chdir),
    assignments: operands.slice(0, Math.max(count, 0)),
    managed: wrapper.managed ?? false,
    transparent: wrapper.transparent ?? false,
  };
}

/** Reads past the verb or the leading operands, on both sides of which options may stand. */
function commandArgs(wrapper: Wrapper, words: readonly string[]): Args | undefined {
  const syntax = { valued: wrapper.valued ?? "", ordered: true };
  const first = parseArgs(words, syntax);
  const head = first.operands[0] ?? "";
  if (wrapper.direct?.split(" ").includes(programName(head))) return first;
  if (wrapper.verbs && !wrapper.verbs.split(" ").includes(head)) return undefined;
  const skip = wrapper.skip ?? (wrapper.verbs ? 1 : 0);
  if (skip === 0) return first;
  const second = parseArgs(first.operands.slice(head === "-" ? skip + 1 : skip), syntax);
  return { options: [...first.options, ...second.options], operands: second.operands };
}
