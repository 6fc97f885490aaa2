import { forEachChild, type SyntaxNode } from "unbash";

/** Every node of a tree, parents first, substitutions included. */
export function nodesOf(root: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    nodes.push(node);
    forEachChild(node, visit);
  };
  visit(root);
  return nodes;
}

/** A simple command's words without their quotes, and with nothing expanded. */
export function wordsOf(node: SyntaxNode): string[] {
  if (node.type !== "Command" || !node.name) return [];
  return [node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text));
}
