import type { Objection } from "../../src/api.ts";
import { basesOf, defineRecipe, quoted } from "../../src/api.ts";
import {
  baseName,
  FRESH,
  isKnown,
  isLink,
  kindOf,
  pathBelow,
  pathMatcher,
  resolvePath,
} from "../../src/base/index.ts";
import type { Change } from "../../src/shell/index.ts";

const ABOUT_CLEAN_UPS =
  "block-rm-rf also denies clean-ups such as rm -rf dist. Let those through with " +
  "--set allow=dist, or use protect-work, which stops only what would lose work.";

export default defineRecipe({
  name: "block-rm-rf",
  summary: "Blocks recursive deletes in any form, such as rm -r -f",
  scope: "project",
  options: {
    allow: {
      type: "list",
      default: [],
      loosens: true,
      paths: true,
      summary: "Gitignore-style patterns of paths that may be deleted",
    },
  },
  examples: { deny: [{ bash: "rm -rf src" }], pass: [{ bash: "ls src" }] },
  advice: (_platform, { allow }) => (allow.length === 0 ? ABOUT_CLEAN_UPS : undefined),
  before: {
    shell(_call, context) {
      const { allow } = context.options;
      const deletes = context.analysis.changes
        .filter(({ action, reach }) => action === "delete" && reach)
        // Once some paths are allowed, a search is judged by what it would match.
        .filter(({ superseded }) => !superseded || allow.length === 0);
      if (deletes.length === 0) return undefined;

      const isAllowed = pathMatcher(allow, basesOf(context), { ignoreCase: false });
      const mayGo = (written: string): boolean => {
        if (!isKnown(written)) return false;
        const path = resolvePath(written, false, context.lookup);
        if (path === FRESH || pathBelow(FRESH, path)) return true;
        return isAllowed(path, kindOf(path) !== "file");
      };
      const [first, ...others] = deletes.filter(({ path }) => !mayGo(path));
      if (!first) return undefined;
      const tree = [first, ...others].find((change) => !namesAFile(change));
      return tree ? toTree(tree, allow.length > 0) : toFile(first);
    },
  },
});

function namesAFile({ path, reach }: Change): boolean {
  return reach === "all" && (kindOf(path) === "file" || isLink(path));
}

function toFile({ source, path }: Change): Objection {
  return {
    deny: `${quoted(source)} asks for a recursive delete, but ${quoted(baseName(path))} is a file.`,
    instead: "No part of the command ran. Use plain `rm`, with no recursive flag.",
  };
}

function toTree({ source, path }: Change, someAreAllowed: boolean): Objection {
  // The excerpt may not show which target is at fault.
  const target = baseName(path);
  const worthNaming = someAreAllowed || !quoted(source).includes(target);
  const of = worthNaming && isKnown(target) && /\w/.test(target) ? ` of ${quoted(target)}` : "";
  return {
    deny: `${quoted(source)} is a recursive delete${of}.`,
    instead:
      "No part of the command ran. Delete the files that you mean by name, or ask the user to run it. " +
      "The user can add the path to this guard's `allow` option, or use protect-work instead, " +
      "which stops only a delete that would lose work.",
  };
}
