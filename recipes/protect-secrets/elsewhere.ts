import { quoted } from "../../src/api.ts";
import { baseName, singleQuoted } from "../../src/base/index.ts";
import { isEnvFile, isOfSecretKind } from "../../src/secrets/index.ts";
import type { Run } from "../../src/shell/index.ts";
import { byName, isAmong } from "../../src/shell/index.ts";
import type { Secrets } from "./secrets.ts";
import { STAND_IN } from "./secrets.ts";

// Commands that run in a container or on another machine, where a file is known by its name alone.

/** For each program, the words that come before the place's name, and its options that take a value. */
const REMOTES = byName<[verbs: RegExp, valued: string]>([
  ["ssh", [/^/, "-i -o -p -l -F -J -L -R -D -b -c -E"]],
  [
    "docker podman",
    [
      /^(?:(?:container|compose) )?exec /,
      "-e --env -u --user -w --workdir -f --file -p -H --context",
    ],
  ],
  ["docker-compose", [/^exec /, "-e --env -u --user -w --workdir -f --file -p"]],
  ["kubectl oc", [/^exec /, "-n --namespace -c --container --context"]],
]);

/** The shell text that a run hands to another machine. */
export function remoteLine({ name, argv, input }: Run): string | undefined {
  const [verbs, valued] = REMOTES.get(name) ?? [];
  const operands: string[] = [];
  for (let at = 1; verbs && at < argv.length; at += 1) {
    const word = argv[at] ?? "";
    const [start] = verbs.exec(`${operands.join(" ")} `) ?? [];
    if (word.startsWith("-")) at += Number(isAmong(word, valued));
    else if (start === undefined || operands.length < start.split(" ").length) operands.push(word);
    // ssh hands its words to a shell.
    else
      return argv
        .slice(at)
        .map((each) => (name === "ssh" ? each : singleQuoted(each)))
        .join(" ");
  }
  return name === "ssh" ? input.text() : undefined;
}

export const BY_NAME: Secrets = {
  at(path) {
    const lower = path.toLowerCase();
    const isSecret = isOfSecretKind(lower, () => /\/id_(?:rsa|ed25519|ecdsa)$|\.env$/.test(lower));
    return isSecret
      ? [
          {
            name: quoted(baseName(path)),
            path,
            lines: [STAND_IN],
            isEnv: isEnvFile(lower),
            willMatch: true,
          },
        ]
      : [];
  },
  under: () => [],
  madeUnder: () => [],
  put: () => true,
};
