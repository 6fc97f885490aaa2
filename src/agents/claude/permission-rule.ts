/** Claude Code's `Tool` or `Tool(pattern)`, as in `if` and in the permission lists. */
export function parseRule(text: string): { tool: string; pattern: string | undefined } | undefined {
  const [, tool, pattern] = /^([\w*-]+)(?:\((.*)\))?$/s.exec(text) ?? [];
  return tool === undefined ? undefined : { tool, pattern };
}
