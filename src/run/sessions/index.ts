// Which project, terminal and process a session is in.

export { type Pane, projectLabel, projectName, terminalLabel, tmuxPane } from "./labels.ts";
export { type Client, clientWithPid, findClient, isRunning, startedSince } from "./processes.ts";
export {
  pruneSessions,
  readSession,
  type Session,
  type Standing,
  sessionFile,
  writeSession,
} from "./session.ts";
