import type { Agent } from "../agents/agent.ts";
import { firstOfEach } from "../base/collections.ts";
import { type Position, positionIn } from "../settings/documents/tree.ts";
import { shown } from "../settings/workspace.ts";
import type { Finding } from "./finding.ts";
import { levelOf, readOverrides } from "./overrides.ts";
import type { Rule, Subject } from "./rule.ts";
import { AGENT_RULES, RULE_SUMMARIES, RULES } from "./rules/index.ts";

/** A finding as people see it: with its rule's name, and its place as a file and a line. */
export interface RuleFinding extends Finding, Position {
  rule: string;
  file: string;
}

export interface Examination {
  /** In the order of files and lines. */
  findings: RuleFinding[];
  /** How many the team's file has switched off. */
  switchedOff: number;
}

function partFor(agent: Agent, subject: Subject): Subject {
  return {
    ...subject,
    sources: subject.sources.filter((source) => source.agent === agent),
    allSources: subject.allSources.filter((source) => source.agent === agent),
    handlers: subject.handlers.filter(({ source }) => source.agent === agent),
    hooks: subject.hooks.filter(({ handler }) => handler.source.agent === agent),
  };
}

async function run(rules: Rule[], subject: Subject): Promise<[rule: string, Finding][]> {
  const each = rules.map(async ({ name, check }) =>
    (await check(subject)).map((finding): [string, Finding] => [name, finding]),
  );
  return (await Promise.all(each)).flat();
}

/** Runs the rules for every agent, and each agent's own. */
export async function examine(subject: Subject): Promise<Examination> {
  const { workspace, agents } = subject;
  const found = await Promise.all([
    run(RULES, subject),
    ...agents.map((agent) => run(AGENT_RULES[agent.name] ?? [], partFor(agent, subject))),
  ]);
  const overrides = readOverrides(workspace.project, [...RULE_SUMMARIES.keys()]);
  found.push(overrides.findings.map((finding) => ["bad-override", finding]));

  // One script may serve several hooks.
  const distinct = new Map(
    found.flat().map((pair) => {
      const [rule, { at, severity, message }] = pair;
      return [[rule, severity, at.file, at.offset, message].join("\0"), pair];
    }),
  );
  const findings = [...distinct.values()].flatMap(([rule, finding]) => {
    const severity = levelOf(overrides, subject, rule, finding);
    if (severity === "off") return [];
    const { file, text, offset } = finding.at;
    return {
      ...finding,
      rule,
      severity,
      file: shown(workspace, file),
      ...positionIn(text, offset),
    };
  });
  const byName = (a: string, b: string): number => Number(a > b) - Number(a < b);
  findings.sort((a, b) => byName(a.file, b.file) || a.line - b.line || a.column - b.column);
  const single = firstOfEach(findings, (each) =>
    each.isAboutMachine ? each.severity + each.message : each,
  );
  return { findings: single, switchedOff: distinct.size - findings.length };
}

/** Findings that have one cause, in the order of the first of each. */
export function byCause(findings: RuleFinding[]): [RuleFinding, ...RuleFinding[]][] {
  const groups = new Map<string, [RuleFinding, ...RuleFinding[]]>();
  for (const finding of findings) {
    const { rule, severity, cause, message, fix } = finding;
    const key = [rule, severity, cause ?? message + fix].join("\0");
    const group = groups.get(key);
    if (group) group.push(finding);
    else groups.set(key, [finding]);
  }
  return [...groups.values()];
}
