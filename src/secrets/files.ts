// Which files are secret, by their paths in lower case.

const ENV_FILE = /\/(?:\.env(?:rc)?|\.dev\.vars)(?:[._-][^/]*)?$/;
const TEMPLATE = /[/._-](?:example|sample|template|tmpl|tpl|dist|schema)(?:\.[\w.]+)?$|\.[jt]s$/;

/** Files and folders, from the home folder. */
export const CREDENTIALS =
  `.aws/credentials .aws/sso/cache .aws/cli/cache .kube/config .docker/config.json
  .config/gcloud/credentials.db .config/gcloud/access_tokens.db .config/gcloud/legacy_credentials
  .config/gcloud/application_default_credentials.json .config/gh/hosts.yml .config/git/credentials
  .config/rclone/rclone.conf .config/sops/age/keys.txt .config/glab-cli/config.yml .config/doctl/config.yaml
  .git-credentials .netrc _netrc .pgpass .pypirc .gem/credentials .cargo/credentials .cargo/credentials.toml
  .terraform.d/credentials.tfrc.json .azure/msal_token_cache.json .azure/accessTokens.json .vault-token
  .cache/huggingface/token .kaggle/kaggle.json .s3cfg`.split(/\s+/);

/** Files in the home folder that are secret only if they hold a login. */
export const MAYBE_CREDENTIALS = [".npmrc", ".yarnrc.yml", ".my.cnf", ".env", ".ssh"];

/** On Windows and macOS, what is in `.config` lies elsewhere. */
const CREDENTIAL_NAMES = CREDENTIALS.map(
  (path) => `/${path.replace(".config/", "").toLowerCase()}/`,
).concat("/application_default_credentials.json/");

/** Files that are secret only if they hold this. */
const BY_CONTENT: [path: RegExp, content: RegExp][] = [
  [/\/(?:id_[^/]*|\.ssh\/.*)$|\.(?:pem|key|p8|ppk)$/, /BEGIN [A-Z\d ]*PRIVATE KEY|^PuTTY/],
  // A key as one word, as Rails keeps it, or in binary form.
  [/\.key$/, /^[\w+/=]{32,}\s*$|^0\uFFFD/],
  [/\.(?:p12|pfx)$/, /./],
  [/\w\.env$/, /=/],
  [/\/\.(?:npmrc|yarnrc\.yml)$/, /^[^#;\n]*(?:_auth|authtoken|_password)\w* *[=:] *"?[^\s"$]/im],
  [/\/\.my\.cnf$/, /^password *= *\S/m],
  [/\/github cli\/hosts\.yml$/, /token/],
];

/** A key may have any name. Files with many digits in theirs are a program's data, and too many to read. */
const MAYBE_KEY = /\/\.?[a-z][a-z_-]*\d{0,5}$|(?:key|rsa)[^/]*$/;
const KEY = /^\s*-----BEGIN [A-Z\d ]*PRIVATE KEY/;

const SETTINGS_FILE =
  /\.(?:json|ya?ml|toml|ini|conf|cfg|tfvars|properties)$|\/(?:credentials|secrets?|tokens?|auth|config)$/;

/** A backup, or the copy that `hookkit undo` puts beside a file, is of that file's kind. */
function originalOf(path: string): string {
  return path.replace(/\.(?:restored(?:-\d+)?|bak|backup|orig|old)$/, "");
}

export function isEnvFile(path: string): boolean {
  return ENV_FILE.test(path) || originalOf(path).endsWith(".env");
}

export function isTemplate(path: string): boolean {
  return TEMPLATE.test(path);
}

/** `holds` is asked only where the name is not enough. Without it, this tells whether the name suits a secret. */
export function isOfSecretKind(file: string, holds?: (content: RegExp) => boolean): boolean {
  const path = originalOf(file);
  if (isTemplate(path)) return false;
  if (ENV_FILE.test(path) || CREDENTIAL_NAMES.some((name) => `${path}/`.includes(name)))
    return true;
  return (
    BY_CONTENT.some(([name, content]) => name.test(path) && (holds?.(content) ?? true)) ||
    Boolean(MAYBE_KEY.test(path) && holds?.(KEY))
  );
}

/** Such a file is secret if git ignores it, or it is one of the user's own settings, and it holds a login. */
export function mayHoldLogin(file: string): boolean {
  const path = originalOf(file);
  return SETTINGS_FILE.test(path) && !isTemplate(path) && !/lock\.\w+$|\/node_modules\//.test(path);
}
