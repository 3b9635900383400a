import type { Fst } from './machine';

/** The states in reverse postorder: without a cycle, every arc then points forward. */
export function topologicalOrder({ arcs }: Fst): { order: number[]; cyclic: boolean } {
  const nextArc = new Int32Array(arcs.length).fill(-1);
  const done = new Uint8Array(arcs.length);
  const order: number[] = [];
  let cyclic = false;
  nextArc[0] = 0;
  for (const stack = [0]; stack.length > 0;) {
    const state = stack[stack.length - 1];
    if (nextArc[state] === arcs[state].length) {
      done[state] = 1;
      order.push(stack.pop()!);
      continue;
    }
    const { to } = arcs[state][nextArc[state]++];
    if (nextArc[to] < 0) {
      nextArc[to] = 0;
      stack.push(to);
    } else if (!done[to]) cyclic = true;
  }
  return { order: order.reverse(), cyclic };
}
