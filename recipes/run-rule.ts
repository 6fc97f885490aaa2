/** A rule of a `run` option, such as `*.{c,h}: clang-format -i`. */
export function splitRule(rule: string): { patterns: string[]; command: string } {
  const [, pattern = "", command = ""] = /^([^:]*):(.*)$/s.exec(rule) ?? [];
  return { patterns: pattern.trim() ? expandBraces(pattern.trim()) : [], command: command.trim() };
}

/** `*.{c,h}` is `*.c` and `*.h`. And `./src` is how people write what gitignore spells `/src`. */
function expandBraces(pattern: string): string[] {
  const braces = /\{([^{}]*)\}/.exec(pattern);
  if (!braces) return [pattern.replace(/^\.\//, "/")];
  const [group, choices = ""] = braces;
  return choices.split(",").flatMap((one) => expandBraces(pattern.replace(group, () => one)));
}
