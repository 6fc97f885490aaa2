import type { Syntax } from "../syntax/args.ts";
import { byName } from "../table.ts";

/** A program that runs the command in its arguments. Names are listed with spaces between. */
export interface Wrapper extends Syntax {
  /** With one of these options it only reports, and runs nothing. */
  inert?: string;
  /** Options that name the folder to run in. */
  chdir?: string;
  /** Options whose value is shell text. */
  script?: string;
  /** The wrapper runs nothing but that text. */
  onlyScript?: boolean;
  /** Subcommands that run a command: `npm exec`. */
  verbs?: string;
  /** How many operands come before the command, after any verb: timeout's duration. */
  skip?: number;
  /** The command comes after `--`, if that is there. */
  afterDashes?: boolean;
  /** The command is all that comes after one of these options. */
  afterOption?: string;
  /** Programs that it also runs with no verb, or `*`. Seldom any: `pnpm rm -r` is pnpm's own rm. */
  direct?: string;
  /** The wrapper's own names for programs. */
  renames?: Map<string, string>;
  /** The wrapper hands its operands to a shell, with this between them. */
  viaShell?: " " | "\n";
  /** Options and subcommands that run the command in the packages of a monorepo. */
  spreads?: string;
  /** The wrapper finds or fetches the program by itself. */
  managed?: boolean;
  /** Builtins such as `cd` act on the current shell through it. */
  transparent?: boolean;
}

const SYSTEM: [names: string, Wrapper][] = [
  [
    "sudo",
    {
      valued:
        "-u --user -g --group -h --host -p --prompt -C --close-from -D --chdir -r --role -t --type -T --command-timeout -U --other-user -R --chroot -a -c",
      inert: "-l --list -v --validate -V -e --edit",
      chdir: "-D --chdir",
    },
  ],
  ["doas pkexec run0", { valued: "-u --user -a -C" }],
  [
    "su runuser",
    {
      valued: "-c --command -s --shell -g --group -G -u",
      script: "-c --command",
      skip: 1,
      afterDashes: true,
    },
  ],
  ["gosu su-exec repeat taskset chrt setarch", { skip: 1 }],
  [
    "env genv",
    {
      valued: "-u --unset -C --chdir -S --split-string -a --argv0 -P -L -U",
      abbreviated: true,
      chdir: "-C --chdir",
      script: "-S --split-string",
    },
  ],
  ["command", { inert: "-v -V", transparent: true }],
  ["builtin noglob nocorrect", { transparent: true }],
  ["exec", { valued: "-a" }],
  ["nohup gnohup setsid busybox toybox chronic unbuffer fakeroot eatmydata winpty", {}],
  ["time gtime", { valued: "-f --format -o --output", abbreviated: true }],
  ["timeout gtimeout", { valued: "-s --signal -k --kill-after", abbreviated: true, skip: 1 }],
  ["nice gnice", { valued: "-n --adjustment", abbreviated: true }],
  ["ionice", { valued: "-c --class -n --classdata", abbreviated: true }],
  ["stdbuf gstdbuf", { valued: "-i --input -o --output -e --error", abbreviated: true }],
  [
    "strace ltrace",
    {
      valued:
        "-e --trace -o --output -p --attach -s --string-limit -u --user -E --env -P -a -I -b -O -S -X",
    },
  ],
  [
    "flock",
    {
      valued: "-w --wait --timeout -E --conflict-exit-code -c --command",
      script: "-c --command",
      skip: 1,
    },
  ],
  ["script", { valued: "-c --command -t -T -I -O -B -E -m -o", script: "-c --command", skip: 1 }],
  ["watch", { valued: "-n --interval -q --equexit", viaShell: " " }],
  ["xvfb-run", { valued: "-n --server-num -s --server-args -f --auth-file -e --error-file" }],
  ["sshpass", { valued: "-p -f -d -P" }],
  ["caffeinate", { valued: "-t -w" }],
  ["taskpolicy sandbox-exec", { valued: "-c -d -g -t -l -f -n -p -D" }],
  ["arch", { valued: "-arch -d -e", whole: true }],
  [
    "xcrun",
    {
      valued: "-sdk --sdk -toolchain --toolchain",
      whole: true,
      inert: "-f -find --find",
      managed: true,
    },
  ],
  ["wsl", { valued: "-d --distribution -u --user --cd", managed: true }],
];

const PACKAGE_BINS =
  "rimraf del-cli premove shx cross-env dotenv dotenvx concurrently lerna prettier vercel hookkit " +
  "prisma supabase cdk";
const NPX: Wrapper = {
  valued: "-p --package -c --call -w --workspace --prefix --registry --cache --loglevel",
  script: "-c --call",
  spreads: "-w --workspace --workspaces",
};
const PYTHON_VALUED =
  "--with --with-requirements --with-editable --from --spec -p --python --prefix --project --package " +
  "--directory --cwd -C --group --extra --index --env-file -n --name -e --environment";

/** These wrappers find or fetch the program by themselves. */
const MANAGERS: [names: string, Wrapper][] = [
  ["npx pnpx bunx", NPX],
  ["npm", { ...NPX, verbs: "exec x" }],
  [
    "pnpm",
    {
      valued: "-C --dir -F --filter --package --reporter --workspace-concurrency",
      chdir: "-C --dir",
      verbs: "exec dlx",
      spreads: "-r --recursive -F --filter",
      direct: PACKAGE_BINS,
    },
  ],
  [
    "yarn",
    {
      valued: "--cwd -p --package",
      chdir: "--cwd",
      verbs: "exec dlx run",
      spreads: "workspace workspaces",
      direct: PACKAGE_BINS,
    },
  ],
  ["bun", { valued: "--cwd -F --filter", chdir: "--cwd", verbs: "x run", direct: PACKAGE_BINS }],
  ["lerna", { valued: "--scope", verbs: "exec", spreads: "exec" }],
  ["cross-env shx corepack", {}],
  ["cross-env-shell", { viaShell: " " }],
  ["dotenv env-cmd", { valued: "-e -v -c -f --file", verbs: "run", direct: "*" }],
  ["concurrently", { valued: "-n --names -c", viaShell: "\n" }],
  ["hyperfine", { viaShell: "\n" }],
  ["nodemon", { valued: "-x --exec -w --watch -e --ext", script: "-x --exec", onlyScript: true }],
  ["poetry", { valued: `${PYTHON_VALUED} -P`, chdir: "-C --directory", verbs: "run" }],
  [
    "uv pipenv pipx pdm hatch rye pixi conda mamba micromamba",
    { valued: PYTHON_VALUED, chdir: "--directory --cwd", verbs: "run" },
  ],
  ["uvx", { valued: PYTHON_VALUED }],
  ["bundle composer asdf pyenv rbenv nodenv", { verbs: "exec" }],
  [
    "mise rtx",
    {
      valued: "-c --command -C --cd -j --jobs -E --env",
      script: "-c --command",
      chdir: "-C --cd",
      verbs: "exec x",
      skip: 1,
      afterDashes: true,
    },
  ],
  ["direnv aws-vault nvm", { verbs: "exec", skip: 1, afterDashes: true }],
  ["rustup", { verbs: "run", skip: 1 }],
  ["fnm volta", { valued: "--using --node --npm --yarn", verbs: "exec run" }],
  [
    "op doppler infisical dotenvx devbox",
    { valued: "--command", script: "--command", verbs: "run", afterDashes: true },
  ],
  ["nix", { afterOption: "-c --command" }],
  ["nix-shell", { valued: "--run --command", script: "--run --command", onlyScript: true }],
  [
    "tmux",
    {
      valued: "-s -n -t -c -x -y -e -L -S -f",
      chdir: "-c",
      verbs: "new new-session neww new-window split-window run-shell",
      viaShell: " ",
    },
  ],
  // rtk shortens what a command prints.
  [
    "rtk",
    {
      valued: "-c",
      script: "-c",
      verbs: "proxy run err test summary",
      direct: "*",
      renames: byName([["read", "cat"]]),
    },
  ],
];

export const WRAPPERS = byName<Wrapper>([
  ...SYSTEM,
  ...MANAGERS.map(([names, wrapper]): [string, Wrapper] => [names, { ...wrapper, managed: true }]),
]);
