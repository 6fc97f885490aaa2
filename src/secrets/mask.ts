import { append } from "../base/collections.ts";
import { attempt } from "../base/errors.ts";
import type { NamedValue } from "./values.ts";
import { MIN_LENGTH } from "./values.ts";

// Finds exact values in text, in the forms in which programs print them.

/** A terminal wraps lines, and a diff colours parts of a word. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: it is the escape that starts a colour
const IN_BETWEEN = /\r?\n|\u001b\[[\d;]{0,20}[mK]/g;
const TABLE_BITS = 20;

export interface Hit<Secret> {
  start: number;
  end: number;
  secret: Secret;
}

export function placeholderOf(name: string): string {
  return `[hidden: ${name}]`;
}

function formsOf(value: string): string[] {
  const json = JSON.stringify(value).slice(1, -1);
  const url = attempt(() => encodeURIComponent(value)) ?? value;
  const query = new URLSearchParams({ q: value }).toString().slice(2);
  // Where a value starts in a group of three bytes decides its letters. Those at its ends depend on its neighbours.
  const base64 = [0, 1, 2].map((shift) => {
    const bytes = Buffer.from(" ".repeat(shift) + value);
    return bytes
      .toString("base64")
      .slice(Math.ceil((shift * 4) / 3), Math.floor((bytes.length * 4) / 3));
  });
  // Whatever else escapes its punctuation leaves these alone.
  const runs =
    value.match(/[A-Za-z\d]{12,}/g)?.filter((run) => /\d/.test(run) && /[A-Za-z]/.test(run)) ?? [];
  const forms = [
    value,
    json,
    json.replaceAll("/", "\\/"),
    url,
    url.replaceAll("%2F", "/"),
    query,
    Buffer.from(value).toString("hex"),
    ...base64,
    ...base64.map((each) => each.replaceAll("+", "-").replaceAll("/", "_")),
    ...runs,
  ];
  return [...new Set(forms.map((form) => form.replace(IN_BETWEEN, "")))].filter(
    (form) => form.length >= MIN_LENGTH,
  );
}

/** A hash of the last few characters, from that of the ones before. Earlier characters shift out of it. */
function rolled(hash: number, char: number): number {
  return (hash << (32 / MIN_LENGTH)) ^ char;
}

function slotOf(hash: number): number {
  return Math.imul(hash, 0x9e3779b1) >>> (32 - TABLE_BITS);
}

/** One pass over the text, however many secrets there are. */
export function finderOf<Secret extends NamedValue>(
  secrets: Secret[],
): (text: string) => Hit<Secret>[] {
  const isStart = new Uint8Array(2 ** TABLE_BITS);
  const byStart = new Map<string, [form: string, secret: Secret][]>();
  const forms = secrets.flatMap((secret) =>
    formsOf(secret.value).map((form): [string, Secret] => [form, secret]),
  );
  for (const pair of forms.sort(([a], [b]) => b.length - a.length)) {
    const start = pair[0].slice(0, MIN_LENGTH);
    isStart[slotOf(start.split("").reduce((hash, char) => rolled(hash, char.charCodeAt(0)), 0))] =
      1;
    append(byStart, start, pair);
  }

  return (whole) => {
    const text = forms.length > 0 ? whole.replace(IN_BETWEEN, "") : "";
    const hits: Hit<Secret>[] = [];
    let hash = 0;
    for (let at = 0; at < text.length; at += 1) {
      hash = rolled(hash, text.charCodeAt(at));
      const start = at + 1 - MIN_LENGTH;
      if (!isStart[slotOf(hash)] || start < 0) continue;
      const found = byStart
        .get(text.slice(start, at + 1))
        ?.find(([form]) => text.startsWith(form, start));
      const end = start + (found?.[0].length ?? 0);
      if (found && end > (hits.at(-1)?.end ?? 0)) hits.push({ start, end, secret: found[1] });
    }
    return placedIn(whole, hits);
  };
}

/** From places in the text without its line breaks and colours, to places in the whole. */
function placedIn<Secret>(whole: string, hits: Hit<Secret>[]): Hit<Secret>[] {
  const gaps = whole.matchAll(IN_BETWEEN);
  let [gap, shift, latest] = [hits.length > 0 ? gaps.next().value : undefined, 0, 0];
  const place = (at: number): number => {
    latest = Math.max(latest, at);
    for (; gap && gap.index - shift <= latest; gap = gaps.next().value) shift += gap[0].length;
    return latest + shift;
  };
  return hits.map(({ start, end, secret }) => ({
    start: place(start),
    end: place(end - 1) + 1,
    secret,
  }));
}

export function withPlaceholders(text: string, hits: Hit<NamedValue>[]): string {
  let copied = 0;
  const pieces = hits.map(({ start, end, secret }) => {
    const piece = text.slice(copied, Math.max(copied, start)) + placeholderOf(secret.name);
    copied = end;
    return piece;
  });
  return pieces.join("") + text.slice(copied);
}
