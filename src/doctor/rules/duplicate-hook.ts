import { matchesAny } from "../../settings/matcher.ts";
import type { Handler } from "../../settings/source.ts";
import { identityOf } from "../../settings/source.ts";
import { eventOf, namesOfTool } from "../../settings/vocabulary.ts";
import { shownAt } from "../../settings/workspace.ts";
import type { Finding } from "../finding.ts";
import type { Hook } from "../hook.ts";
import type { Rule } from "../rule.ts";

const MAX_COMPARED = 20;

/** Whether one event can reach both. */
function overlap(a: Handler, b: Handler): boolean {
  const { agent } = a.source;
  const { matches, values } = eventOf(agent, a.event) ?? {};
  const [first, second] = [
    agent.readMatcher(a.matcher, a.event),
    agent.readMatcher(b.matcher, b.event),
  ];
  if (!matches || a.matcher === b.matcher || first.kind === "all" || second.kind === "all") {
    return true;
  }
  return (values ?? Object.keys(agent.tools))
    .map((value) => namesOfTool(agent, value))
    .some((names) => matchesAny(first, names) && matchesAny(second, names));
}

/** The same for two commands that run the same scripts in the same way, however each is spelled. */
function signatureOf({ handler, files, text }: Hook): string {
  const own = files.filter(({ path }) => !/^\/(?:usr\/)?bin\//.test(path));
  const variables = text.match(/(?<=^|\s)\w+=\S+/g);
  const work =
    own.length > 0 ? own.map(({ path, args }) => [path, args]) : [text.trim(), handler.fields.args];
  return JSON.stringify([
    handler.source.agent.name,
    handler.event,
    handler.fields.if,
    variables,
    work,
  ]);
}

export const duplicateHook: Rule = {
  name: "duplicate-hook",
  summary: "The same script runs twice for one event",
  check({ workspace, hooks }) {
    const seen = new Map<string, Handler[]>();
    return hooks.flatMap((hook): Finding[] => {
      const { handler, recipe } = hook;
      if (recipe || handler.source.dormant) return [];
      const [signature, identity] = [signatureOf(hook), identityOf(handler)];
      const earlier = seen.get(signature) ?? [];
      seen.set(signature, [...earlier.slice(-MAX_COMPARED), handler]);
      const twin = earlier.find(
        (other) => identityOf(other) !== identity && overlap(other, handler),
      );
      if (!twin) return [];
      const place = shownAt(workspace, twin.source, twin.node.start);
      const message = `This does the same as the hook at ${place}, and both run`;
      return [
        {
          severity: "warning",
          at: hook.at,
          message,
          cause: "Each of these does the same as an earlier hook, and both run",
          fix: "Keep one of them.",
        },
      ];
    });
  },
};
