import { otherAgents } from "../agents/index.ts";
import { nearMiss } from "../base/suggest.ts";
import { matchesAny } from "../settings/matcher.ts";
import type { Vocabulary } from "../settings/vocabulary.ts";
import { eventOf, namesOfTool, toolNames } from "../settings/vocabulary.ts";

export interface MatcherProblem {
  why: string;
  fix: string;
  /** False where a tool or value that hookkit does not know might still match. */
  certain: boolean;
  /** The matcher in the right letter case, where that is all that is wrong. */
  recased?: string | undefined;
  /** The agent's own name for the tool that was meant. */
  meant?: string | undefined;
}

interface Field {
  agent: Vocabulary;
  isTool: boolean;
  known: readonly string[];
  closed: boolean;
}

/** What agents and people call the common tools. An agent's own name is the first that it knows. */
const SAME_TOOL = [
  "Bash bash Shell run_shell_command shell exec exec_command local_shell run_command",
  "Edit edit replace MultiEdit edit_file",
  "Write create write_file",
  "Read view read_file",
  "Grep grep grep_search search_file_content",
].map((names) => names.split(" "));

function ownName(known: readonly string[], names: string[] = []): string | undefined {
  return names.find((name) => known.includes(name));
}

function nameATool({ known }: Field): string {
  return `Name a tool such as ${SAME_TOOL.slice(0, 3)
    .flatMap((names) => ownName(known, names) ?? [])
    .join(", ")}.`;
}

/** Why a matcher can never match on this event. One live name among dead ones is enough. */
export function mismatchOf(
  agent: Vocabulary,
  event: string,
  text: string,
): MatcherProblem | undefined {
  const { matches, values, closed = false } = eventOf(agent, event) ?? {};
  const matcher = agent.readMatcher(text, event);
  if (!matches || matcher.kind === "all") return undefined;
  if (matches === "file_path") return fileNamesMismatch(text);
  const isTool = matches === "tool_name" && !values;
  const canBeNamed = (name: string): boolean => matchesAny(agent.readMatcher(name, event), [name]);
  const known = isTool ? toolNames(agent).filter(canBeNamed) : values;
  if (matcher.kind === "invalid") {
    const invalid = {
      why: `it is not a valid regex (${matcher.reason})`,
      fix: "Fix the pattern.",
      certain: true,
    };
    return (isTool && argumentsMismatch(agent, text)) || invalid;
  }
  if (!known || matchesAny(matcher, known) || (isTool && agent.mcpTools?.test(text)))
    return undefined;

  const field = { agent, isTool, known, closed };
  const recased = text.replace(
    /(?<!\\)\b\w+/g,
    (word) => known.find((name) => name.toLowerCase() === word.toLowerCase()) ?? word,
  );
  const names = matcher.kind === "names" ? matcher.names : plainNames(text);
  const mismatches = names?.map((name) => nameMismatch(field, name)) ?? [
    regexMismatch(field, text),
  ];
  if (mismatches.includes(undefined)) return undefined;
  const meant = mismatches.map((mismatch) => mismatch?.meant);
  if (
    meant.length > 1 &&
    meant.every(Boolean) &&
    meant.join("|").toLowerCase() !== names?.join("|").toLowerCase()
  ) {
    const fix = `Use "${[...new Set(meant)].join("|")}".`;
    return { why: `${agent.title} has no such tools`, fix, certain: true };
  }
  // `.*write.*` may be meant for the tools of MCP servers.
  if (matchesAny(agent.readMatcher(recased, event), known) && !/^\.[*+]/.test(text)) {
    const why = `${isTool ? "tool names" : "values"} are case-sensitive`;
    return { why, fix: `Use ${JSON.stringify(recased)}.`, certain: true, recased };
  }
  const [first = { why: "it names nothing", fix: "Name a tool or take it out.", certain: true }] =
    mismatches;
  return { ...first, certain: mismatches.every((mismatch) => mismatch?.certain) };
}

/** In a list of tools of which some match: a name that the agent lacks, and the tool that is missed for it. */
export function missedTool(
  agent: Vocabulary,
  event: string,
  text: string,
): { written: string; meant: string } | undefined {
  const { matches, values } = eventOf(agent, event) ?? {};
  if (matches !== "tool_name" || values) return undefined;
  const matcher = agent.readMatcher(text, event);
  const known = toolNames(agent);
  const [missed] = (plainNames(text) ?? []).flatMap((written) => {
    const meant = ownName(
      Object.keys(agent.tools),
      SAME_TOOL.find((names) => names.includes(written)),
    );
    const isDead = !matchesAny(agent.readMatcher(written, event), known);
    return meant && isDead && !matchesAny(matcher, namesOfTool(agent, meant))
      ? { written, meant }
      : [];
  });
  return missed;
}

/** The names in a regex that is only a list of them, such as `^(Edit|Write)$`. */
function plainNames(text: string): string[] | undefined {
  const list = text.replace(/^\^?\(?|\)?\$?$/g, "");
  return /^[\w|]+$/.test(list) && !/mcp|__/.test(list) ? list.split("|") : undefined;
}

function nameMismatch(field: Field, name: string): MatcherProblem | undefined {
  const { agent, isTool, known } = field;
  if (/\s/.test(name)) {
    return {
      why: "a space does not separate names",
      fix: `Use "${name.split(/\s+(?:or\s+)?/i).join("|")}".`,
      certain: true,
    };
  }
  if (/[|*^$]/.test(name)) {
    const why = `${agent.title} compares the whole matcher with one value`;
    return { why, fix: "Take the matcher out, or write one group for each value.", certain: true };
  }
  if (!isTool) return unknownValue(field, name);
  if (/^mcp__.+__./.test(name)) return undefined;
  if (/^mcp(?:_|$)/.test(name)) {
    const fix = `Use "${name.replace(/^mcp_*/, "mcp__").replace(/_*$/, "__")}.*" for all of a server's tools.`;
    return { why: "an MCP tool is named mcp__server__tool", fix, certain: true };
  }
  const sameTool = SAME_TOOL.find((names) =>
    names.some((one) => one.toLowerCase() === name.toLowerCase()),
  );
  const meant = nearMiss(name, known) ?? ownName(known, sameTool);
  const isOthers = otherAgents(agent).some((other) => toolNames(other).includes(name));
  return {
    why: `${agent.title} has no such tool${meant || isOthers ? "" : " that hookkit knows"}`,
    fix: meant ? `Use "${meant}".` : nameATool(field),
    certain: meant !== undefined || isOthers,
    meant,
  };
}

function unknownValue({ known, closed }: Field, name: string): MatcherProblem {
  const meant = nearMiss(name, known) ?? known.find((value) => value.startsWith(name));
  return {
    why: closed ? "this event has no such value" : "it is not among this event's known values",
    fix: meant ? `Use "${meant}".` : `Use one of: ${known.join(", ")}.`,
    certain: closed,
  };
}

function regexMismatch(field: Field, text: string): MatcherProblem | undefined {
  if (/^[\w-]+(?:\s*[,|]\s*[\w-]+| +\w+)+$/.test(text) && /[, ]/.test(text)) {
    const why = `${field.agent.title} separates names only with a bare |`;
    return { why, fix: `Use "${text.split(/[\s,|]+/).join("|")}".`, certain: true };
  }
  const [, listed] = /^\{(\w+(?:, ?\w+)+)\}$/.exec(text) ?? [];
  if (listed) {
    const fix = `Use "${listed.split(/, ?/).join("|")}".`;
    return { why: "it is a regex, not a glob", fix, certain: true };
  }
  if (!field.isTool) return unknownValue(field, text);
  if (/^mcp__\*__/.test(text)) {
    return {
      why: "it is a regex, not a glob",
      fix: `Use "${text.replaceAll("*", ".*")}".`,
      certain: true,
    };
  }
  if (/^\^?mcp__(?:(?!__)[\w-])+\$$/.test(text)) {
    return nameMismatch(field, text.replace(/[\^$]/g, ""));
  }
  const inner = text.replace(/^\.\*|\.\*$/g, "");
  const foreign =
    inner.includes("_") && SAME_TOOL[0]?.includes(inner) && nameMismatch(field, inner);
  if (foreign) return { ...foreign, certain: false };
  // MCP servers bring tools of any name.
  const forMcp = (branch: string): boolean =>
    /mcp|__|^\W*\.[*+][a-z_(]/.test(branch) && !/\\\.| |:/.test(branch.replaceAll("(?:", ""));
  if (text.split("|").some(forMcp)) return undefined;
  const unknown = {
    why: "it matches no tool that hookkit knows",
    fix: nameATool(field),
    certain: false,
  };
  return argumentsMismatch(field.agent, text) ?? unknown;
}

/** `Bash(git *)`, `Edit:*.ts`, `*.py`: attempts to match what the tool is given. */
function argumentsMismatch(agent: Vocabulary, text: string): MatcherProblem | undefined {
  const rule = /^\w+\([^|]*\)$|^\w+\(.*\)\|\w+\(/.test(text);
  if (!rule && !/[ :/]|\\\.|\*\.\w/.test(text.replaceAll("(?:", "("))) return undefined;
  const hasIf = agent.handlers.command?.optional.if !== undefined;
  const [, tool, rest] = /^(\w+)[: ]+([^|]+)/.exec(text) ?? [];
  const guess = tool ? `${tool}(${rest})` : `Edit(*.${/\.(\w+)\W*$/.exec(text)?.[1] ?? "ts"})`;
  const example = rule ? text.replace(/\|.*/, "") : guess;
  return {
    why: "a matcher sees only the tool's name",
    fix: hasIf
      ? `Name the tool here, and put "if": ${JSON.stringify(example)} on the handler.`
      : "Name the tool here, and check the rest in the script.",
    certain: true,
  };
}

function fileNamesMismatch(text: string): MatcherProblem | undefined {
  if (text.split("|").some((name) => !/[*?/\\^$([]/.test(name))) return undefined;
  return {
    why: "this event watches only literal file names in the current folder",
    fix: 'List the names, as in ".envrc|.env".',
    certain: true,
  };
}
