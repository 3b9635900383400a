/** The search for a new constraint: one that prefers many winners for its length, and no loser. */
import type { Effort } from '../effort';
import { cached } from '../lists';
import type { Proposal } from './proposals';
import { costOf, goesWith, sketched, type Atom, type Frame } from './sketches';
import type { Window } from './windows';

/** A winner against a loser: by window, how many more the loser has. */
export interface Contrast {
  readonly surplus: ReadonlyMap<Window, number>;
  /** What it is worth to prefer the winner; 0 where it is enough not to prefer the loser. */
  readonly worth: number;
}

export interface Invention {
  readonly proposal: Proposal;
  /** The worth of the winners that it prefers, for each unit of its cost. */
  readonly score: number;
}

export interface Brief {
  readonly contrasts: readonly Contrast[];
  /** The windows of the attested forms. A ban that they break is the less likely. */
  readonly attested: readonly Window[];
  /** The score to beat. */
  readonly least: number;
  readonly isAllowed: (proposal: Proposal) => boolean;
  readonly count: number;
}

const BEAM = 14;
const MOST_ATOMS = 6;
const BROKEN = 1.5;

interface Node {
  readonly atoms: readonly Atom[];
  /** The entries that it matches, in the order of their contrasts. */
  readonly entries: Int32Array;
}

/** A beam search in each frame, which narrows a constraint by one atom at a time. The best come first. */
export function invented(frames: readonly Frame[], brief: Brief, effort: Effort): Invention[] {
  const { contrasts, attested, isAllowed, count } = brief;
  const found: Invention[] = [];
  const least = (): number => found[count - 1]?.score ?? brief.least;
  const worths = Float64Array.from(contrasts, ({ worth }) => worth);
  for (const frame of frames) {
    const { windows, owners, kinds, surpluses } = entriesOf(frame, contrasts);
    if (!surpluses.some((surplus, e) => surplus > 0 && worths[owners[e]] > 0)) continue;
    const tables = frame.atoms.map(({ test }) => Uint8Array.from(windows, (window) => Number(test(window))));
    effort.spend((tables.length * windows.length) / 8);
    const heard = frame.base ? [] : attested.filter(frame.counts);
    const tried = new Set<number>();
    let beam: Node[] = [{ atoms: [], entries: Int32Array.from(owners.keys()) }];
    for (let depth = 0; depth < MOST_ATOMS && beam.length > 0; depth++) {
      const next: { node: Node; a: number; promise: number; reach: number; cost: number; key: number }[] = [];
      for (const node of beam) {
        const { atoms, entries } = node;
        effort.spend((entries.length * tables.length) / 25 + tables.length / 2);
        tables.forEach((table, a) => {
          let [gain, losses, reach, risk, matched, key] = [0, 0, 0, 0, 0, 0];
          for (let at = 0; at < entries.length;) {
            const owner = owners[entries[at]];
            let [net, above, below] = [0, 0, 0];
            for (; at < entries.length && owners[entries[at]] === owner; at++) {
              const e = entries[at];
              if (table[kinds[e]] === 0) continue;
              net += surpluses[e];
              if (surpluses[e] > 0) above = 1;
              else below = 1;
              matched++;
              key = (Math.imul(key, 31) + e + 1) | 0;
            }
            if (net > 0) gain += worths[owner];
            else if (net < 0) losses++;
            reach += above * worths[owner];
            risk += below;
          }
          if (
            reach === 0 ||
            (matched === entries.length && depth > 0 && losses > 0) ||
            !goesWith(frame.atoms[a], atoms)
          )
            return;
          const own = [...atoms, frame.atoms[a]];
          const cost = costOf(frame, own);
          if (reach / cost <= least()) return;
          if (losses === 0 && gain / cost > least()) {
            const isBroken = heard.some((window) => own.every(({ test }) => test(window)));
            const score = gain / (cost + (isBroken ? BROKEN : 0));
            const proposal = score > least() ? sketched(frame, own) : undefined;
            if (
              proposal &&
              isAllowed(proposal) &&
              !found.some((each) => each.proposal.text === proposal.text)
            ) {
              found.push({ proposal, score });
              found.sort((one, other) => other.score - one.score);
            }
          }
          const promise =
            ((gain * gain) / (gain + 2 * losses + 1) + (0.2 * reach * reach) / (reach + risk + 1)) /
            Math.sqrt(cost);
          if (gain < reach || losses > 0) next.push({ node, a, promise, reach, cost, key });
        });
      }
      beam = [];
      for (const { node, a, reach, cost, key } of next.sort((one, other) => other.promise - one.promise)) {
        if (beam.length === BEAM) break;
        if (reach / (cost + 0.5) <= least() || tried.has(key)) continue;
        tried.add(key);
        beam.push({
          atoms: [...node.atoms, frame.atoms[a]],
          entries: node.entries.filter((e) => tables[a][kinds[e]] === 1),
        });
      }
    }
  }
  return found.slice(0, count);
}

/** The contrasts as a frame sees them: an entry for each window that one side has more of. */
function entriesOf({ counts, seen }: Frame, contrasts: readonly Contrast[]) {
  const numbers = new Map<Window, number>();
  const [owners, kinds, surpluses]: number[][] = [[], [], []];
  contrasts.forEach(({ surplus }, owner) => {
    const own = new Map<Window, number>();
    for (const [window, more] of surplus)
      if (counts(window)) own.set(seen(window), (own.get(seen(window)) ?? 0) + more);
    for (const [window, more] of own) {
      if (more === 0) continue;
      owners.push(owner);
      kinds.push(cached(numbers, window, () => numbers.size));
      surpluses.push(more);
    }
  });
  return {
    windows: [...numbers.keys()],
    owners: Int32Array.from(owners),
    kinds: Int32Array.from(kinds),
    surpluses: Int32Array.from(surpluses),
  };
}

export function surplusOf(winner: readonly Window[], loser: readonly Window[]): Map<Window, number> {
  const surplus = new Map<Window, number>();
  for (const window of loser) surplus.set(window, (surplus.get(window) ?? 0) + 1);
  for (const window of winner) surplus.set(window, (surplus.get(window) ?? 0) - 1);
  return new Map([...surplus].filter(([, more]) => more !== 0).sort(([a], [b]) => a - b));
}

/** Above 0 if a constraint prefers the winner, and below if it prefers the loser. */
export function preference({ isViolated }: Proposal, { surplus }: Pick<Contrast, 'surplus'>): number {
  let net = 0;
  for (const [window, more] of surplus) if (isViolated(window)) net += more;
  return Math.sign(net);
}
