import type { JsonObject } from "../base/json.ts";

import type { Handler, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Finished, Reading } from "./reading.ts";

/** An event to make up. */
export interface Sample {
  event: string;
  /** The call, on an event that is about one. */
  trial: { bash: string } | { write: string } | { read: string };
  /** What a command printed, on an event after one. */
  output?: string;
  cwd: string;
  project: string;
  session: string;
}

/** What `hookkit test` writes. */
export const SAMPLE_TEXT = "Written by hookkit test.";

/** A patch that writes that text to a file, in the format of OpenAI's models. */
export function samplePatch(file: string): string {
  return `*** Begin Patch\n*** Add File: ${file}\n+${SAMPLE_TEXT}\n*** End Patch`;
}

/** How one agent would send an event, and what it would make of the answers. */
export interface Simulator {
  payload(sample: Sample): JsonObject;
  /** The events that it fires for the same moment, this one included. */
  firesWith?(sample: Sample): string[];
  /** What a matcher is compared with, if that is not the field which the event's `matches` names. */
  matched?(event: string, payload: JsonObject): string | undefined;
  /** A reason of its own not to start a handler whose matcher matches. */
  passesOver?(
    workspace: Workspace,
    handler: Handler,
    payload: JsonObject,
    sources: Source[],
  ): string | undefined;
  /** For an agent that runs handlers one after another: whether this answer skips the rest. */
  skipsRest?(handler: Handler, reading: Reading): boolean;
  /** Variables that name a file or a folder for the hook to write to. */
  scratchPaths?(handler: Handler): Record<string, "file" | "folder">;
  /** Why the agent itself denies the call, if it does. */
  refusal?(workspace: Workspace, payload: JsonObject, sources: Source[]): string | undefined;
  readAnswer(handler: Handler, run: Finished): Reading;
  /** What bears on the outcome besides these handlers' answers. */
  notes?(workspace: Workspace, handlers: Handler[], sources: Source[]): string[];
}
