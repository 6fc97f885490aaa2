import { attempt } from "../base/errors.ts";
import { hasTokenShape } from "./redaction/index.ts";
import { namesASecret } from "./redaction/named-values.ts";

// The secret values in a file's text or in a variable.

export interface NamedValue {
  name: string;
  value: string;
}

export const MIN_LENGTH = 8;

/** `NAME=value`, `"name": "value"`, `name = value` and a .netrc's `password value`. */
const SETTING =
  /(?<![\w.-])([\w.-]{1,80})(?:\\?["']? {0,20}[:=] {0,20}|(?<=\bpassword) +)(?:"((?:[^"\\]|\\[\s\S]){0,20000})"|'([^']{0,20000})'|([^\s"'{[][^\r\n]{0,20000}))/g;
const PRIVATE_KEY = /BEGIN [A-Z\d ]{0,30}PRIVATE KEY-----([^-]*)/g;
const URL_LOGIN = /\b[a-z][\w+.-]{0,30}:\/\/([^\s/:@]{0,200})(?::([^\s]{1,400}))?@/gi;

/** Beyond the names that the logs hide. */
const SECRET_NAME = /(?:^|[_.-])(?:_?auth|salt|pepper|cookie|mnemonic|webhook(?:_url)?|pat|jwt)$/i;
const PUBLIC_NAME =
  /public|publishable|anon|site_?key|(?:cache|sort|partition|primary|idempotency)[_-]?key|_(?:host|user|username|email|endpoint|uri|region|header|prefix|issuer|audience|expiry|algorithm|sock|provider|backend|store|arn|model|hasher|route|encoding|method|strategy|scheme|policy|format|driver|field|template|token_cookie)$/i;
/** The names under which programs keep a login, in a file whose name says nothing. */
const LOGIN_NAME =
  /^(?:(?:access|refresh|auth|oauth|api)[_-]?(?:token|key)|token|client[_-]?secret|(?:private|secret)[_-]?key(?:_base)?|password)$/i;

const COMMON =
  /^(?:(?:super|my|top|not|a|the|very)?[_-]?(?:secret|password|passw0rd|admin|postgres|changeme|change[_-]me|letmein|minioadmin|root|test|dev|local)[_-]?(?:key|token|password|secret)?\d{0,6}!?)$/i;
const PLACEHOLDER =
  /^(?:your|example|dummy|fake|placeholder|todo|replace|insert)[ _-]|^[<$]\W?[A-Za-z_ -]+\W?$|^\$[({]|xxxxx|^(.)\1*$|\[hidden: /i;
const PATH = /^(?:~|\.{1,2}|[A-Za-z]:)[\\/]|^\/[A-Za-z][\w.-]*\/[^+=]*$|^[\w./-]+\.[a-z]{2,4}$/;

/** Whether a value is worth hiding: one that is short or common turns up in ordinary output. */
function isStrong(value: string): boolean {
  const isWord = /^(?:[a-z]{1,12}|[A-Z][a-z]{1,11}|[A-Z]{1,12})$/.test(value);
  const isPlainNumber = /^(?=[\d.]{1,11}$)(?:.*\.|.*00$|0?12345)/.test(value);
  // One key in 64 starts with a slash.
  const isBase64 =
    /^[A-Za-z\d/]{24,}$/.test(value) && value.replace(/[^A-Z]/g, "").length * 5 >= value.length;
  return (
    value.length >= MIN_LENGTH &&
    !isWord &&
    !isPlainNumber &&
    !COMMON.test(value) &&
    !PLACEHOLDER.test(value) &&
    (isBase64 || !PATH.test(value))
  );
}

export function isSecretName(name: string): boolean {
  return (namesASecret(name, false) || SECRET_NAME.test(name)) && !PUBLIC_NAME.test(name);
}

/** The secrets in one setting: all of its value, or a URL's password, or the lines of a key. */
export function secretsOf(name: string, value: string, depth = 0): NamedValue[] {
  const keys = keyLines(value);
  if (keys.length > 0) return keys.map((line) => ({ name, value: line }));
  const logins = Array.from(value.matchAll(URL_LOGIN), ([, user = "", password]) =>
    password === user ? "" : (password ?? (user.length >= 20 ? user : "")),
  );
  const isUrl = /^[a-z][\w+.:-]{0,30}:\/\//i.test(value);
  // The last part of a webhook's address is its token.
  const whole = isUrl ? /[\w-]{16,}$/.exec(value.slice(-200))?.[0] : value;
  const isSecret =
    isSecretName(name) || (!isUrl && !PUBLIC_NAME.test(name) && hasTokenShape(value));
  const own = [
    ...logins,
    ...logins.map((each) => attempt(() => decodeURIComponent(each))),
    isSecret && whole,
  ];
  // A query, a connection string, or JSON in a variable.
  const inner = depth < 2 && /[?;&{]/.test(value) ? settingsIn(value.replace(/[?;&]/g, "\n")) : [];
  return [
    ...own.flatMap((each) => (each && isStrong(each) ? { name, value: each } : [])),
    ...inner
      .flatMap((setting) => secretsOf(setting.name, setting.value, depth + 1))
      .map((each) => ({ ...each, name })),
  ];
}

function keyLines(text: string): string[] {
  return Array.from(
    text.matchAll(PRIVATE_KEY),
    ([, body = ""]) => body.replace(/\\[nr]/g, "\n").match(/[\w+/=]{12,}/g) ?? [],
  ).flat();
}

function settingsIn(text: string): NamedValue[] {
  return Array.from(text.matchAll(SETTING)).flatMap(([, name = "", double, single, bare]) => {
    const unescaped = double && attempt(() => JSON.parse(`"${double}"`) as string);
    const value = bare
      ?.split(name === "password" ? /\s(?:#|login |machine |account )/ : /\s#/)[0]
      ?.trim()
      .replace(/,$/, "");
    return [...new Set([double, unescaped, single, value])].flatMap((each) =>
      each ? { name, value: each } : [],
    );
  });
}

/** The secrets in a secret file. `fileName` stands in where a value has no name. */
export function secretsInFile(text: string, fileName: string): NamedValue[] {
  // A file of one word is a key or a token, and .pgpass ends each line in a password.
  const bare =
    fileName === ".pgpass"
      ? text.split("\n").map((line) => line.split(":").slice(4).join(":"))
      : /^[\w+/.-]+=*$/.exec(text.trim());
  const settings = settingsIn(text);
  // A local database's password is often its own name.
  const names = settings
    .filter(({ name }) => /(?:user(?:name)?|db|database|name)$/i.test(name))
    .map(({ value }) => value);
  const named = settings
    .filter(({ value }) => !names.includes(value))
    .flatMap(({ name, value }) => {
      // Docker and npm keep `user:password` in base64.
      const [, password] = /auth$/.test(name)
        ? Buffer.from(value, "base64").toString().split(/:(.*)/)
        : [];
      return [value, password].flatMap((each) => (each ? secretsOf(name, each) : []));
    });
  const urls = text.split(/\s+/).filter((word) => /^\w+:\/\//.test(word));
  return [
    ...named,
    ...keyLines(text).map((value) => ({ name: fileName, value })),
    ...(bare ?? [])
      .map((each) => each.trim())
      .filter((each) => isStrong(each) && !/^[A-Z_]+=$/.test(each))
      .map((value) => ({ name: fileName, value })),
    ...urls.flatMap((url) => secretsOf(fileName, url)),
  ];
}

/** Whether a file whose name says nothing holds a token or a key. */
export function holdsLogin(text: string): boolean {
  const isLogin = ({ name, value }: NamedValue): boolean =>
    LOGIN_NAME.test(name) &&
    (keyLines(value).length > 0 ||
      value.includes("PRIVATE KEY") ||
      (isStrong(value) && /^\S*\d\S*$/.test(value)));
  return /token|key|secret|password/i.test(text) && settingsIn(text).some(isLogin);
}
