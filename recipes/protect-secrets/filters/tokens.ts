import { byName } from "../../../src/shell/index.ts";

/** Commands that print a token, by their arguments with spaces between. */
export const TOKEN_COMMANDS = byName([
  ["gh glab", [/^auth token/, /^auth status.* (?:-t|--show-token)\b/, /^config get .*token/]],
  ["gcloud", [/\bauth .{0,30}print-\w+-token/, /\bsecrets versions access/]],
  [
    "aws",
    [
      /\bconfigure (?:export-credentials|get \S*(?:secret|token))/,
      /\b(?:sts assume-role|sts get-session-token|ecr get-login|secretsmanager get-secret-value)/,
      /--with-decryption/,
    ],
  ],
  ["az", [/\baccount get-access-token/, /\bkeyvault secret show/]],
  [
    "kubectl",
    [
      /\bconfig view.* --(?:raw|flatten)/,
      /\bcreate token/,
      /\bget secrets?\b.* -(?:o|-output)[ =]?(?:json|yaml)(?!path=\S{0,20}\.metadata\.name\W*(?: |$))/,
    ],
  ],
  ["git", [/^credential\S* (?:fill|get)/]],
  ["heroku fly flyctl", [/^auth[ :]token/]],
  ["security", [/^find-\w+-password.* -[wg]/]],
  ["op vault", [/^(?:read|kv get|print token)\b/]],
]);

export function printsToken(name: string, words: string[]): boolean {
  const line = words.slice(0, 32).join(" ");
  return !words.includes("--help") && (TOKEN_COMMANDS.get(name) ?? []).some((it) => it.test(line));
}
