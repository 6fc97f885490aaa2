import { isKnown } from "../../src/base/index.ts";
import { byName, has, optionValues, parseArgs } from "../../src/shell/index.ts";
import { packed } from "./copiers.ts";
import type { Secret } from "./secrets.ts";
import type { FlowStep } from "./step.ts";

/** Gives the secrets that a program would send to another machine. */
type Sender = (step: FlowStep) => Secret[];

/** A program whose last operand may be `host:path` or a bucket. */
function copiesAway(valued: string): Sender {
  return (step) => {
    const args = parseArgs(step.words, { valued: `--exclude --include ${valued}` });
    const { operands } = args;
    const target = operands.pop() ?? "";
    const isRemote = /^[^/]{2,}:/.test(target) || (step.run.name === "scp" && !isKnown(target));
    const isDry =
      step.words.some((word) => /^--dry-?run$/.test(word)) ||
      (step.run.name === "rsync" && has(args, "-n"));
    return isRemote && !isDry ? packed(step, operands) : [];
  };
}

/** A token in a header is in use. A file in the body is being given away. */
function posts(bodyFlags: string, fileFlags: string): Sender {
  return ({ words, input, inWords, files }) => {
    const args = parseArgs(words, { valued: `${bodyFlags} ${fileFlags}` });
    const bodies = optionValues(args, bodyFlags);
    const named = bodies.flatMap((body) => /^(?:[\w[\]-]*=?@|\w+=<)([^;]+)/.exec(body)?.[1] ?? []);
    const paths = [...named, ...optionValues(args, fileFlags)];
    const pasted = bodies.every(isKnown) ? [] : inWords.filter(({ path, isEnv }) => path || isEnv);
    return [...files(paths), ...pasted, ...(paths.includes("-") ? input : [])];
  };
}

const sendsAll: Sender = ({ words, input, files }) => [
  ...input,
  ...files(words.map((word) => word.replace(/^\w*=?@/, ""))),
];

const gh: Sender = (step) => {
  const [subject = ""] = step.words;
  if (subject === "gist" || subject === "release") return sendsAll(step);
  return subject === "secret" ? [] : posts("-b --body -F", "-F --body-file --input")(step);
};

export const SENDERS = byName<Sender>([
  ["scp", copiesAway("-i -o -F -P -J")],
  ["rsync rclone", copiesAway("-e -f --filter --exclude-from")],
  ["aws gsutil gcloud kubectl", copiesAway("--profile --region --acl --project -n -c")],
  [
    "curl",
    posts(
      "-d --data-binary --data --data-raw --data-urlencode --json -F --form",
      "-T --upload-file",
    ),
  ],
  ["wget", posts("--post-data", "--post-file --body-file")],
  ["az", (step) => (step.words.includes("upload") ? sendsAll(step) : [])],
  ["http xh mail invoke-webrequest invoke-restmethod", sendsAll],
  ["ssh nc ncat netcat socat", ({ input }) => input.filter(({ path, isEnv }) => path || isEnv)],
  ["sftp", ({ run, files }) => files(run.input.text().match(/(?<=^put )\S+/gm) ?? [])],
  ["gh", gh],
]);
