import { usualMatcher } from "../../settings/matcher.ts";
import type { EventSpec, Vocabulary } from "../../settings/vocabulary.ts";
import { HANDLERS } from "./fields.ts";

const NO_MODEL = ["command", "http", "mcp_tool"];
const AT_START = ["command", "mcp_tool"];

function oneOf(matches: string, values: string): EventSpec {
  return { matches, values: values.split(" "), closed: true, types: NO_MODEL };
}

export const events: Record<string, EventSpec> = {
  PreToolUse: {
    role: "before-tool",
    matches: "tool_name",
    blocks: true,
    takesContext: true,
    strict: true,
  },
  PostToolUse: { role: "after-tool", matches: "tool_name", feedsBack: true, takesContext: true },
  PostToolUseFailure: {
    role: "after-tool",
    matches: "tool_name",
    feedsBack: true,
    takesContext: true,
  },
  PostToolBatch: { blocks: true, takesContext: true },
  PermissionRequest: {
    role: "permission",
    matches: "tool_name",
    types: [...NO_MODEL, "prompt"],
    strict: true,
  },
  PermissionDenied: { matches: "tool_name" },
  PreSkillShellCommand: {
    matches: "tool_name",
    values: ["Bash", "PowerShell"],
    closed: true,
    blocks: true,
    strict: true,
  },
  Notification: {
    ...oneOf(
      "notification_type",
      "permission_prompt idle_prompt auth_success elicitation_dialog elicitation_url_dialog " +
        "elicitation_complete elicitation_response agent_needs_input agent_completed " +
        "quota_auto_resume_fired quota_auto_resume_stale quota_auto_resume_disabled " +
        "plugin_notification",
    ),
    closed: false,
  },
  UserPromptSubmit: {
    role: "prompt",
    blocks: true,
    takesText: true,
    takesContext: true,
    timeout: 30,
  },
  UserPromptExpansion: {
    role: "prompt",
    matches: "command_name",
    blocks: true,
    takesText: true,
    takesContext: true,
  },
  SessionStart: {
    role: "session-start",
    ...oneOf("source", "startup resume clear compact fork"),
    types: AT_START,
    takesText: true,
    takesContext: true,
  },
  SessionEnd: {
    role: "session-end",
    timeout: 1.5,
    ...oneOf("reason", "other clear resume logout prompt_input_exit"),
  },
  Setup: { ...oneOf("trigger", "init maintenance"), types: AT_START, takesContext: true },
  Stop: { role: "stop", blocks: true, takesContext: true },
  StopFailure: oneOf(
    "error",
    "rate_limit authentication_failed oauth_org_not_allowed account_on_hold billing_error " +
      "verification_required overloaded invalid_request model_not_found server_error unknown " +
      "max_output_tokens cloud_credential_error",
  ),
  // Which of its fields a matcher sees is not established, so none is judged.
  Interrupt: { matches: "reason" },
  SubagentStart: { matches: "agent_type", types: NO_MODEL, takesContext: true },
  SubagentStop: { role: "stop", matches: "agent_type", blocks: true },
  PreCompact: { role: "compaction", ...oneOf("trigger", "manual auto"), blocks: true },
  PostCompact: oneOf("trigger", "manual auto"),
  PreModelSwitch: { matches: "to_model", blocks: true, types: NO_MODEL },
  PostModelSwitch: { matches: "to_model", takesText: true, takesContext: true, types: NO_MODEL },
  TeammateIdle: { blocks: true },
  TaskCreated: { blocks: true },
  TaskCompleted: { blocks: true },
  Elicitation: { matches: "mcp_server_name", blocks: true, types: NO_MODEL },
  ElicitationResult: { matches: "mcp_server_name", blocks: true, types: NO_MODEL },
  ConfigChange: {
    ...oneOf("source", "project_settings user_settings local_settings policy_settings skills"),
    blocks: true,
  },
  WorktreeCreate: { blocks: true, types: NO_MODEL },
  WorktreeRemove: { types: NO_MODEL },
  InstructionsLoaded: oneOf(
    "load_reason",
    "session_start nested_traversal path_glob_match include compact",
  ),
  CwdChanged: { types: NO_MODEL },
  FileChanged: { matches: "file_path", types: NO_MODEL },
  DirectoryAdded: oneOf("source", "slash_command register_repo_root"),
  MessageDisplay: { types: NO_MODEL },
};

const TOOLS =
  "Bash PowerShell Monitor Read Edit Write NotebookEdit Glob Grep LSP WebFetch WebSearch Skill " +
  "ToolSearch TodoWrite AskUserQuestion EnterPlanMode ExitPlanMode EnterWorktree ExitWorktree " +
  "TaskCreate TaskGet TaskList TaskUpdate TaskOutput TaskStop CronCreate CronDelete CronList " +
  "ScheduleWakeup RemoteTrigger PushNotification ReadNotifications SendMessage ListAgents " +
  "TeamCreate TeamDelete Workflow Artifact ReportFindings ListMcpResourcesTool ReadMcpResourceTool";

export const vocabulary = {
  name: "claude",
  title: "Claude Code",
  events,
  handlers: HANDLERS,
  tools: { ...Object.fromEntries(TOOLS.split(" ").map((tool) => [tool, []])), Agent: ["Task"] },
  readMatcher: (text) => usualMatcher(text, { names: /^[\w\- ,|]+$/ }),
} as const satisfies Vocabulary;
