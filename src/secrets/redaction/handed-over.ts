import type { Shape } from "./shape.ts";

// Secrets known by how a program is given them: after a short flag, on stdin, or after their name.

const raw = String.raw;

/** More of the same command. It is bounded, so that time stays in line with the input. */
const MORE = raw`(?:[^\n|;&\\]|\\[^]){0,300}?`;
const GAP = raw`(?:[ \t]|\\\r?\n)+`;
/** One word, unless it is a flag or only names a variable. */
const VALUE = raw`(?!["']?\$[\w{(]|-)(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[^\s"';&|<>()\\])+`;

const LOGINS = "az|docker|podman|nerdctl|buildah|skopeo|helm|oras|crane|oc|cf|ibmcloud";

/** Programs, and what comes right before their password. */
const PASSWORD_FLAGS = [
  // With a space, mysql's `-p app` names a database.
  [raw`mysql\w*|mariadb[\w-]*|7z[arz]?|(?:un)?rar`, "-p"],
  ["sshpass(?= -p)", "-p ?"],
  [raw`(?:${LOGINS})(?: \w+)? login|twine|poetry publish|nuget|altool`, `-p(?:${GAP}|=)?`],
  [raw`mongo(?:sh|dump|restore|export|import)?(?= -| ["']?mongodb)|cqlsh|cypher-shell`, `-p${GAP}`],
  [raw`sqlcmd|bcp|ipmitool|mosquitto_\w+|(?:un)?zip`, `-P${GAP}`],
  [raw`ldap(?:search|add|modify|delete|whoami)|security add-\w+-password`, `-w${GAP}`],
  [raw`security \w+-keychain`, `-p${GAP}`],
  ["redis-cli|valkey-cli", `-a${GAP}`],
  ["gh secret set", `(?:-b|--body)(?:${GAP}|=)`],
];

/** After a user, `-p` is a password in all but these. */
const OTHER_P = "mysql|mariadb|psql|pg_|git|journalctl|systemd|docker|podman|ps |sudo|ssh|nc ";
const USER = raw`(?:-u|--user(?:name)?)[ =][^\s|;&-]\S{0,200}`;
const NO_PORT = raw`(?<!\b(?:${OTHER_P})${MORE})(?![\d:.,]{1,40}(?:\s|$))`;

const READS_A_SECRET = [
  raw`--(?:[a-z]+-)?(?:password|passphrase|token|secret|key)-(?:stdin|fd[ =]0)`,
  "--with-(?:token|api-key)",
  raw`\bsudo(?: -[a-zA-Z]+)? -[kv]?S`,
  raw`\bsecrets? (?:set|put|create|versions add)`,
  raw`\b(?:vercel env add|pass insert|(?:vault|cargo) login)`,
  raw`(?<![\w/.-])(?:(?:ch|smb|ht)?passwd|kinit|cryptsetup)`,
].join("|");
const READER = raw`(?:${READS_A_SECRET})(?![\w./-])`;
const INTO_READER = raw`\s{0,40}\|(?!\|)(?!\s{0,40}(?:grep|rg) )\s{0,40}${MORE}${READER}`;
const PRINTS = raw`\b(?:echo(?: -[neE]+)?|printf(?: ["']?%s(?:\\n)?["']?)?)${GAP}`;
const HEREDOC = raw`<<-? ?["']?(?<end>\w+)["']?[^\n]{0,300}\n`;
const BODY = raw`(?!\$)[^]+?(?=\n\s{0,40}\k<end>\b|$)`;

const SETS_A_NAME = raw`\b(?:setx|setenv|set -[gxUl]+|ENV|env:set|(?:config|configure|secrets?|env)[ :]set|(?:git|poetry) config)(?: [-/][\w-]{1,20}){0,3}`;
const SECRET_NAME = raw`["']?\S{0,200}(?:secret\w{0,40}|token(?:\.\w+)?|passw(?:or)?d|(?:_|api|access)key|_pass)["']?`;
const ENDS_THE_COMMAND = raw`(?=[ \t]{0,9}(?:$|[\r\n;&|"'])| [-/])`;

const exact = (keywords: string, source: string): Shape => [keywords, new RegExp(source, "g")];
const anyCase = (keywords: string, source: string): Shape => [keywords, new RegExp(source, "gi")];

export function handedOverSecrets(): Shape[] {
  const flags = PASSWORD_FLAGS.map(
    ([names, flag]) => raw`(?<!-name )\b(?:${names})(?=\s)${MORE}\s${flag}`,
  );
  return [
    exact("-p -w -a -b", `(${flags.join("|")})${VALUE}`),
    exact("-p", raw`(\s${USER} -p ${NO_PORT}|\s-p (?=\S{1,200} ${USER})${NO_PORT})${VALUE}`),
    exact("|", `(${PRINTS})${VALUE}(?: ${VALUE}){0,8}(?=${INTO_READER})`),
    exact("<", raw`(${READER}${MORE}(?:<<< ?|< <\(${PRINTS}))${VALUE}`),
    exact(
      "<<",
      raw`((?:${READER}${MORE}|\bcat (?=<<\S{1,40}${INTO_READER}))(?<!<)${HEREDOC})${BODY}`,
    ),
    // .netrc, on one line or on several.
    exact(
      "password",
      raw`((?:\bmachine|default)(?:\s|\\n){1,9}(?:[^\s\\]{1,200}(?:\s|\\n){1,9})?login [^\s\\]{1,200}(?:\s|\\n){1,9}password |\bmachine \S{1,200}\.\w+\s{1,9}password )${VALUE}`,
    ),
    anyCase(
      "secret token pass key",
      `(${SETS_A_NAME} ${SECRET_NAME} +)${VALUE}${ENDS_THE_COMMAND}`,
    ),
    anyCase("variable(", raw`(SetEnvironmentVariable\(${SECRET_NAME}, ?)(?:"[^"$\n]*"|'[^'\n]*')`),
    anyCase("authtoken requirepass", raw`(-authtoken |\brequirepass )${VALUE}`),
    anyCase(
      "identified password",
      raw`(\b(?:identified by|(?:user|role) \S{1,100} (?:[a-z]+ ){0,4}password) )(?=')${VALUE}`,
    ),
  ];
}
