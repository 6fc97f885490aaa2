import { AGENTS } from "../../agents/index.ts";
import { OVERRIDES_FILE } from "../overrides.ts";
import { RULES } from "./index.ts";

/** The name of every rule, whichever agents it serves, with its summary. */
export async function ruleSummaries(): Promise<Map<string, string>> {
  const own = await Promise.all(AGENTS.map(async (agent) => (await agent.rules?.()) ?? []));
  const rules = [
    ...RULES,
    ...own.flat(),
    { name: "bad-override", summary: `${OVERRIDES_FILE} has a mistake` },
  ];
  return new Map(rules.map(({ name, summary }) => [name, summary]));
}
