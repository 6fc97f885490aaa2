import { byName } from "../../../src/shell/index.ts";

/** Commands that print a token, by their arguments with spaces between. */
const TOKEN_COMMANDS = byName([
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
  [
    "az",
    [
      /\baccount get-access-token/,
      /\bkeyvault secret show/,
      /\bkeys? list\b(?<!keyvault key list)/,
      /\b(?:list-keys|show-connection-string|credential show)\b/,
    ],
  ],
  [
    "kubectl",
    [
      /\bconfig view.* --(?:raw|flatten)/,
      /\bcreate token/,
      /\bget secrets?\b.* -(?:o|-output)[ =]?(?:json|yaml)(?!path=\S{0,20}\.metadata\.name\W*(?: |$))/,
    ],
  ],
  ["git", [/^credential\S* (?:fill|get)/]],
  ["fly flyctl", [/^auth token/, /^tokens create/]],
  [
    "heroku",
    [
      /^auth[ :]token/,
      /^config(?: -|$)/,
      /^config:get \S*(?:KEY|SECRET|TOKEN|PASS|URL)/,
      /^pg:credentials:url/,
    ],
  ],
  ["security", [/^find-\w+-password.* -[wg]/, /^dump-keychain.* -d/]],
  [
    "op",
    [
      /^(?:read|document get)\b(?!.* (?:-o|--out))/,
      /^item get.* --(?:reveal|format[ =]json)/,
      /^inject(?!.* (?:-o|--out))/,
    ],
  ],
  ["vault bao", [/^(?:read|kv get|print token)\b/]],
  // `pass NAME` shows it too, unless NAME is a folder.
  [
    "pass gopass",
    [
      /^show (?!(?:.* )?(?:-c|--clip))\S/,
      /^(?!-|(?:ls|list|find|search|git|init|insert|add|edit|generate|rm|mv|cp|version|help|show|sync)\b)\S*\/\S*[^\s/]$/,
      /^grep /,
    ],
  ],
  ["bw", [/^(?:get (?:password|item|notes|totp)|list items|unlock)\b/]],
  ["lpass", [/^show (?!.*--clip)/]],
  ["secret-tool", [/^(?:lookup|search)\b/]],
  ["keyring", [/^get\b/]],
  ["railway", [/^(?:variables?|vars)\b(?!.* (?:--set|set|delete)\b)/]],
  [
    "doppler",
    [/^secrets(?: -|$)(?!.*-only-names)/, /^secrets get\b/, /^secrets download.* --no-file/],
  ],
  ["infisical", [/^secrets(?: get\b| -|$)/, /^export\b(?!.* --output-file)/]],
  ["netlify ntl", [/^env:get\b/, /^env:list.* --(?:plain|json)/]],
  ["sops", [/^(?!.*(?:--output[ =]|--in-place|(?:^| )-i\b))(?:.* )?(?:-d|--decrypt|decrypt) /]],
  ["ansible-vault", [/^view\b/]],
  ["rails", [/^credentials:show/]],
  ["pulumi", [/--show-secrets/]],
  ["rclone", [/^config (?:show|dump)\b/]],
  ["claude", [/^mcp (?:list|get)\b/]],
]);

export function printsToken(name: string, words: string[]): boolean {
  const line = words.slice(0, 32).join(" ");
  return !words.includes("--help") && (TOKEN_COMMANDS.get(name) ?? []).some((it) => it.test(line));
}
