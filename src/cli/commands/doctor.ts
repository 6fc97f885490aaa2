import { posix, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { AGENTS } from "../../agents/index.ts";
import { UsageError } from "../../base/errors.ts";
import type { JsonObject } from "../../base/json.ts";
import { forwardSlashes, isAbsolute } from "../../base/paths.ts";
import { type Examination, examine, type RuleFinding } from "../../doctor/examine.ts";
import { overlapsIn } from "../../doctor/overlaps/index.ts";
import { examineAndRepair, type LastRound } from "../../doctor/rounds.ts";
import type { Subject } from "../../doctor/rule.ts";
import { type DoctorOptions, readSubject } from "../../doctor/subject.ts";
import type { Overlap } from "../../install/overlap.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, type Flags, recipesNamed } from "../flags.ts";
import { annotation } from "../formats/github.ts";
import { sarif } from "../formats/sarif.ts";
import { isShownUnasked, summary, textLines } from "../formats/text.ts";
import { doneLine, print, printJson, safe, warn, wrap } from "../output.ts";

type Format = "text" | "json" | "github" | "sarif";

export interface DoctorFlags extends Flags {
  require?: string[];
  strict?: boolean;
  info?: boolean;
  fix?: boolean;
  format?: Format;
}

export async function doctor(workspace: Workspace, flags: DoctorFlags): Promise<number> {
  if (flags.dryRun && !flags.fix) {
    throw new UsageError("--dry-run goes with --fix. Without that, doctor writes nothing.");
  }
  const usual = workspace.env.GITHUB_ACTIONS === "true" ? "github" : "text";
  const format = flags.json ? "json" : (flags.format ?? usual);
  const names = flags.require?.flatMap((list) => list.split(",")).map((name) => name.trim());
  const inquiry: DoctorOptions = {
    agents: agentsNamed(flags, "all"),
    scope: flags.scope,
    required: {
      recipes: recipesNamed(workspace, names ?? []),
      ofEveryAgent: flags.agent !== undefined,
    },
  };

  const last = await examineAndRepair(workspace, inquiry, flags);
  if (format === "text") await printRepairs(workspace, last, flags);
  const hooks = countHooks(last.subject);
  await printFindings(workspace, last.examination, { hooks, format, info: flags.info === true });

  const failing = flags.strict ? ["error", "warning"] : ["error"];
  return last.examination.findings.some(({ severity }) => failing.includes(severity)) ? 1 : 0;
}

async function printRepairs(
  workspace: Workspace,
  { examination, plan, fixed }: LastRound,
  { dryRun }: Flags,
): Promise<void> {
  const lines = [...fixed].map((file) => doneLine(`Fixed ${safe(shown(workspace, file))}`));
  if (lines.length > 0) print(...lines, "");
  if (!dryRun) return;
  (await import("../diff.ts")).printPlan(workspace, plan);
  if (examination.findings.some(({ rule, repair }) => repair && rule === "unknown-event")) {
    warn("Hooks under a misspelled event are checked once it is fixed, so --fix may do more.");
  }
}

async function printFindings(
  { project, git, home }: Workspace,
  examination: Examination,
  { hooks, format, info }: { hooks: number; format: Format; info: boolean },
): Promise<void> {
  const { findings } = examination;
  // CI services know files from the repository's root, and the project may be a package in it.
  const prefix = forwardSlashes(relative(git?.root ?? project, project));
  const pathOf = ({ file }: RuleFinding): string =>
    isAbsolute(file) || file.startsWith("~") ? file : posix.join(prefix, file);
  if (format === "json") return printJson({ findings: findings.map(asJson) });
  const uriOf = (finding: RuleFinding): string => {
    const path = pathOf(finding).replace(/^~/, () => home);
    return isAbsolute(path)
      ? pathToFileURL(path).href
      : path.split("/").map(encodeURIComponent).join("/");
  };
  if (format === "sarif") return printJson(await sarif(findings, uriOf));
  const isShown = (finding: RuleFinding): boolean =>
    format !== "text" || info || isShownUnasked(finding);
  const lines =
    format === "text"
      ? textLines(findings.filter(isShown))
      : findings.map((finding) => annotation(finding, pathOf(finding)));
  const hidden = findings.filter((finding) => !isShown(finding));
  print([...lines, wrap(summary(examination, hooks, hidden), 0)].join("\n"));
}

function asJson({ rule, severity, file, line, column, message, fix }: RuleFinding): JsonObject {
  return { rule, severity, file, line, column, message, fix };
}

// `init` and `add` come through here, so that doctor's code is in one bundle only.

const EVERYTHING: DoctorOptions = {
  agents: AGENTS,
  scope: undefined,
  required: { recipes: [], ofEveryAgent: false },
};

export interface Checkup {
  text: string;
  errors: number;
  warnings: number;
}

export async function checkup(workspace: Workspace): Promise<Checkup> {
  const subject = await readSubject(workspace, EVERYTHING);
  const examination = await examine(subject);
  const count = (wanted: string): number =>
    examination.findings.filter(({ severity }) => severity === wanted).length;
  const text = summary(examination, countHooks(subject), []);
  return { text, errors: count("error"), warnings: count("warning") };
}

export async function overlaps(workspace: Workspace): Promise<Overlap[]> {
  return overlapsIn(await readSubject(workspace, EVERYTHING));
}

function countHooks({ sources }: Subject): number {
  return sources.reduce((sum, { handlers }) => sum + handlers.length, 0);
}
