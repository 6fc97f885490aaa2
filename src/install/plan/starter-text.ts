import { readFileSync } from "node:fs";
import type { Agent } from "../../agents/agent.ts";
import { RULE_TEXT, usualTerms } from "../../agents/starter.ts";
import { isObject } from "../../base/json.ts";
import { eventOf } from "../../settings/vocabulary.ts";
import { packageFile } from "../package-files.ts";

/** How a language spells the parts of a starter that differ between agents. */
interface Syntax {
  extension: string;
  /** A field of the event, or the event itself. */
  field(key: string | undefined): string;
  /** The variable that holds the rule's text. */
  text: string;
  key(name: string): string;
  false: string;
  indent: string;
  /** What follows an object's last member. */
  lastComma: string;
}

export const SYNTAXES = {
  node: {
    extension: ".mjs",
    field: (key) => (key ? `event.${key}` : "event"),
    text: "text",
    key: String,
    false: "false",
    indent: "  ",
    lastComma: ",",
  },
  python: {
    extension: ".py",
    field: (key) => (key ? `event.get("${key}")` : "event"),
    text: "text",
    key: (name) => `"${name}"`,
    false: "False",
    indent: "    ",
    lastComma: ",",
  },
  sh: {
    extension: ".sh",
    field: (key) => (key ? `.${key}` : ""),
    text: "$text",
    key: String,
    false: "false",
    indent: "  ",
    lastComma: "",
  },
} satisfies Record<string, Syntax>;

function literal(value: unknown, syntax: Syntax, margin: string): string {
  if (value === RULE_TEXT) return syntax.text;
  if (!isObject(value)) return value === false ? syntax.false : JSON.stringify(value);
  const inner = margin + syntax.indent;
  const members = Object.entries(value)
    .filter(([, member]) => member !== undefined)
    .map(([key, member]) => `${inner}${syntax.key(key)}: ${literal(member, syntax, inner)}`);
  return `{\n${members.join(",\n")}${syntax.lastComma}\n${margin}}`;
}

/** A template has a head, then sections, each under a line such as `# @deny`. The last prints the answer. */
export function starterText(
  agent: Agent,
  { name, event }: { name: string; event: string },
  syntax: Syntax,
): string {
  const usual = usualTerms(agent.wire, event, eventOf(agent, event) ?? {});
  const terms = { ...usual, ...agent.starter?.(event, usual) };
  const template = readFileSync(packageFile(`templates/starters/hook${syntax.extension}`), "utf8");
  const [head = "", ...rest] = template.split(/^(?:#|\/\/) @([\w-]+)\n/m);
  const section = (title: string): string => rest[rest.indexOf(title) + 1] ?? "";
  const answers = terms.section !== "block" && terms.section !== "silent";

  const text = (head + section(terms.section) + (answers ? section("answer") : ""))
    .replaceAll("__EVENT__", event)
    .replaceAll("__NAME__", name)
    .replaceAll("__TOOL__", syntax.field(terms.tool))
    .replaceAll("__INPUT__", syntax.field(terms.input))
    .replaceAll("__REPEATED__", syntax.field(terms.repeated))
    .replace(
      /^( *)(.*)__ANSWER__/m,
      (_all, margin: string, before: string) =>
        margin + before + literal(terms.answer, syntax, margin),
    );
  return `${text.trimEnd()}\n`;
}
