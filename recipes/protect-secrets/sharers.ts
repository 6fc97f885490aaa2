import {
  isKnown,
  kindOf,
  locate,
  parseObject,
  resolvePath,
  stringsIn,
} from "../../src/base/index.ts";
import { byName, has, isAmong, optionValue, parseArgs } from "../../src/shell/index.ts";
import { isIgnored, isNamedBy, textOf } from "./disk.ts";
import type { Secret } from "./secrets.ts";
import type { FlowStep } from "./step.ts";

// Programs that give a whole folder away: file servers, and package managers that publish.

const LOOPBACK = /^(?:\w+:\/\/)?(?:localhost|127\.[\d.]+|\[?::1\]?)(?::\d+)?$/;

interface Server {
  /** The words that make the program a file server. */
  when?: RegExp;
  /** The server's options for its address and its folder. With no option for the folder, that is an operand. */
  address: string;
  folder?: string;
  /** The server's other options that take a value. */
  valued?: string;
}

const SERVERS = byName<Server>([
  [
    "python python3 py",
    {
      when: /^(?:-u )?-m (?:http\.server|SimpleHTTPServer)\b/,
      address: "-b --bind",
      folder: "-d --directory",
    },
  ],
  // With a script of its own, the script decides what is served.
  ["php", { when: /^(?!.*\.php\b).*-S /, address: "-S", folder: "-t" }],
  ["ruby", { when: /^-run -e ?httpd/, address: "--bind-address", valued: "-p --port -e -r" }],
  ["http-server", { address: "-a", valued: "-p --port -c" }],
  ["serve", { address: "-l --listen", valued: "-p -c --config" }],
  ["httpd", { when: /-f\b.*-p |-p .*-f\b/, address: "-p", folder: "-h" }],
]);

/** The secrets that a file server would offer to the network. */
export function served({ run, words, secrets }: FlowStep): Secret[] {
  const server = SERVERS.get(run.name);
  if (!server || server.when?.test(words.join(" ")) === false || words.includes("--help"))
    return [];
  const args = parseArgs(words, {
    valued: [server.address, server.folder, server.valued].join(" "),
  });
  const folder =
    (server.folder ? optionValue(args, server.folder) : args.operands[0]) ??
    (run.name === "http-server" && kindOf(locate(run.cwd, "public")) ? "public" : ".");
  return LOOPBACK.test(optionValue(args, server.address) ?? "") || !isKnown(folder + run.cwd)
    ? []
    : secrets.under(locate(run.cwd, folder));
}

/** The secrets that would go into a published package. */
export function published({ run, words, secrets }: FlowStep): Secret[] {
  const args = parseArgs(words, {
    valued: "--access --tag --otp --registry -w --workspace --filter",
  });
  const [verb, named = "."] = args.operands.filter((word) => word !== "npm");
  const isOwnFolder = !has(args, "--dry-run -w --workspace --workspaces --filter -r");
  if (!isAmong(run.name, "npm pnpm yarn bun") || verb !== "publish" || !isOwnFolder) return [];
  const folder = resolvePath(locate(run.cwd, named), true);
  const manifest = parseObject(textOf(`${folder}/package.json`));
  // An .npmignore takes the place of .gitignore, and "files" of both.
  const rules = (textOf(`${folder}/.npmignore`) ?? textOf(`${folder}/.gitignore`))?.split(/\r?\n/);
  const isPacked = (secret: Secret): boolean => {
    if (Array.isArray(manifest?.files))
      return isNamedBy(
        stringsIn(manifest.files).map((each) => each.replace(/^(!?)(?:\.?\/)?/, "$1/")),
        secret,
        folder,
      );
    return rules ? !isNamedBy(rules, secret, folder) : !isIgnored(`${secret.path}`);
  };
  return manifest
    ? secrets
        .under(folder)
        .filter((secret) => !secret.path?.endsWith("/.npmrc") && isPacked(secret))
    : [];
}
