// Replays a finished search as the steps that it took.

/** @import {Iteration, TreeNode} from "./types.js" */

/** @typedef {{value: number, line: string[]}} Limit one end of a window, and the moves from the root that set it */

/**
 * What the search knows of a node that it has entered and not yet left.
 * @typedef {object} Frame
 * @property {Visit} visit
 * @property {Limit} alpha
 * @property {Limit} beta
 * @property {TreeNode} [best] the best child so far
 */

/**
 * A node, with the numbers of the steps at which things happen to it.
 * @typedef {object} Visit
 * @property {TreeNode} node
 * @property {string[]} line
 * @property {Visit[]} children
 * @property {number} entered
 * @property {number} settled from this step on, its value is known
 */

/**
 * @typedef {object} Step
 * @property {"enter" | "leaf" | "hit" | "better" | "worse" | "cut" | "end"} kind
 * @property {Iteration} iteration
 * @property {Frame[]} stack from the root to the node in hand
 * @property {number} nodes visited so far
 * @property {TreeNode} [child] whose value has just come back
 * @property {"alpha" | "beta"} [moved] the end of the window that it moved
 */

/** @type {(iterations: Iteration[], pruning: boolean) => Step[]} */
export function stepsOf(iterations, pruning) {
  /** @type {Step[]} */
  const steps = [];
  let nodes = 0;

  /** @type {(iteration: Iteration, node: TreeNode, above: Frame[], alpha: Limit, beta: Limit) => Visit} */
  function replay(iteration, node, above, alpha, beta) {
    const line = node.move ? [...above[above.length - 1].visit.line, node.move] : [];
    /** @type {Visit} */
    const visit = { node, line, children: [], entered: steps.length, settled: 0 };
    /** @type {Frame} */
    let frame = { visit, alpha, beta };
    /** @type {(kind: Step["kind"], more?: Partial<Step>) => void} */
    const record = (kind, more) => void steps.push({ kind, iteration, stack: [...above, frame], nodes, ...more });

    nodes += node.children ? 1 : node.nodes;
    record(node.children ? "enter" : node.hit ? "hit" : "leaf");
    for (const child of node.children ?? []) {
      const tried = replay(iteration, child, [...above, frame], frame.alpha, frame.beta);
      visit.children.push(tried);
      /** @param {number} value */
      const beats = (value) => (node.max ? child.value > value : child.value < value);
      const better = !frame.best || beats(frame.best.value);
      const end = node.max ? "alpha" : "beta";
      const moved = pruning && beats(frame[end].value) ? end : undefined;
      frame = { ...frame, ...(better && { best: child }), ...(moved && { [moved]: { value: child.value, line: tried.line } }) };
      record(better ? "better" : "worse", { child, moved });
    }
    if (node.children && node.cut) record("cut");
    visit.settled = steps.length - 1;
    if (node.children && above.length === 0) record("end");
    return visit;
  }

  for (const iteration of iterations) replay(iteration, iteration.tree, [], { value: -Infinity, line: [] }, { value: Infinity, line: [] });
  return steps;
}

/** @type {(step: Step) => Frame} */
export const inHand = ({ stack }) => stack[stack.length - 1];
