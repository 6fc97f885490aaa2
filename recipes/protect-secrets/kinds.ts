// Which files are secret, by their paths in lower case.

const ENV_FILE = /\/(?:\.env(?:rc)?|\.dev\.vars)(?:[._-][^/]*)?$/;
const TEMPLATE = /[/._-](?:example|sample|template|tmpl|tpl|dist|schema)(?:\.[\w.]+)?$|\.[jt]s$/;

/** Files and folders, wherever the home folder is. */
const CREDENTIALS = `.aws/credentials .aws/sso/cache .aws/cli/cache .kube/config
  gcloud/credentials.db gcloud/access_tokens.db gcloud/legacy_credentials
  application_default_credentials.json .docker/config.json gh/hosts.yml
  .git-credentials git/credentials .netrc _netrc .pgpass .pypirc`.split(/\s+/);

/** Files that are secret only if they hold this. */
const BY_CONTENT: [path: RegExp, content: RegExp][] = [
  [/\/(?:id_[^/]*|\.ssh\/.*)$|\.(?:pem|key|p8|ppk)$/, /BEGIN [A-Z\d ]*PRIVATE KEY|^PuTTY/],
  // A key as one word, as Rails keeps it, or in binary form.
  [/\.key$/, /^[\w+/=]{32,}\s*$|^0\uFFFD/],
  [/\.(?:p12|pfx)$/, /./],
  [/\w\.env$/, /=/],
  [/\/\.(?:npmrc|yarnrc\.yml)$/, /^[^#;\n]*(?:_auth|authtoken|_password)\w* *[=:] *"?[^\s"$]/im],
  [/\/github cli\/hosts\.yml$/, /token/],
];

export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(path) || path.endsWith(".env");
}

/** `holds` is asked only where the name is not enough. */
export function isOfSecretKind(path: string, holds: (content: RegExp) => boolean): boolean {
  if (TEMPLATE.test(path)) return false;
  if (ENV_FILE.test(path) || CREDENTIALS.some((name) => `${path}/`.includes(`/${name}/`)))
    return true;
  return BY_CONTENT.some(([name, content]) => name.test(path) && holds(content));
}
