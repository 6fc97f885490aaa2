export const COMMAND = "git diff --stat HEAD~1 | tail -n 5 && npm test > out.log 2>&1";
export const LOOP = 'for f in src/1/*.js; do grep -c "TODO" "$f"; done | sort > n.txt';
export const STOP = { hook_event_name: "Stop", stop_hook_active: false };
export const START = { hook_event_name: "SessionStart", source: "startup" };

export function bash(command: string): object {
  return { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };
}

export function edit(file_path: string, content = ""): object {
  return { tool_name: "Write", tool_input: { file_path, content } };
}
