import { EPSILON, MAX_STATES, TooLarge, type Arc, type Fst } from './machine';

/** What a path reads and writes. */
export interface Witness {
  readonly input: string[];
  readonly output: string[];
}

/**
 * The accepted path with the shortest input that ends with a memory other than `clean`. The machine must be
 * trimmed: if it has no such path, each state is then reached with one memory only, so the search ends.
 */
function shortestUnclean<M>(fst: Fst, clean: M, next: (memory: M, arc: Arc) => M): Witness | undefined {
  interface Node {
    readonly state: number;
    readonly memory: M;
    readonly via?: { readonly arc: Arc; readonly from: Node };
  }
  const seen = fst.arcs.map(() => new Set<M>());
  let visited = 0;
  for (let layer: Node[] = [{ state: 0, memory: clean }]; layer.length > 0;) {
    const longer: Node[] = [];
    for (const node of layer) {
      // If a state is reached with two different memories, one of them ends unclean. So a third need not be tried.
      if (seen[node.state].has(node.memory) || seen[node.state].size === 2) continue;
      seen[node.state].add(node.memory);
      if (++visited > 2 * MAX_STATES) throw new TooLarge();
      if (fst.final[node.state] && node.memory !== clean) {
        const path: Arc[] = [];
        for (let { via } = node; via; { via } = via.from) path.push(via.arc);
        const side = (name: 'input' | 'output'): string[] =>
          path
            .map((arc) => arc[name])
            .filter((symbol) => symbol !== EPSILON)
            .reverse();
        return { input: side('input'), output: side('output') };
      }
      for (const arc of fst.arcs[node.state]) {
        (arc.input === EPSILON ? layer : longer).push({
          state: arc.to,
          memory: next(node.memory, arc),
          via: { arc, from: node },
        });
      }
    }
    layer = longer;
  }
  return undefined;
}

/** A shortest path whose weights do not add up to zero. */
export function shortestUnbalanced(fst: Fst): Witness | undefined {
  return shortestUnclean(fst, 0, (total, { weight }) => total + (weight?.[0] ?? 0));
}

/** A shortest path that writes something other than what it reads. */
export function shortestChange(fst: Fst): Witness | undefined {
  // The memory is the side that is ahead, < or >, and the symbols that it is ahead by; ! once they have differed.
  const push = (memory: string, side: '<' | '>', symbol: string): string => {
    if (symbol === EPSILON || memory === '!') return memory;
    if (memory === '' || memory[0] === side) return `${memory || side}${symbol}\n`;
    if (!memory.startsWith(`${symbol}\n`, 1)) return '!';
    const rest = memory.slice(symbol.length + 2);
    return rest && memory[0] + rest;
  };
  return shortestUnclean(fst, '', (memory, { input, output }) => push(push(memory, '<', input), '>', output));
}
