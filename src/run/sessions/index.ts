// Which project, terminal and process a session is in.

export { type Pane, projectLabel, projectName, terminalLabel, tmuxPane } from "./labels.ts";
export { takeNotes } from "./notes.ts";
export {
  type Client,
  clientCommand,
  clientWithPid,
  findClient,
  isRunning,
  startedSince,
} from "./processes.ts";
export {
  pruneSessions,
  readSession,
  type Session,
  type Status,
  sessionFile,
  writeSession,
} from "./session.ts";
