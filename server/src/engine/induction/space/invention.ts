/** The search for a new constraint: one that prefers many winners for its length, and no loser. */
import { spend } from '../../effort';
import { type Contrast, FrameView } from './frame-view';
import { proposalKey, type Proposal } from './proposals';
import { costOf, goesWith, narrowed, type Atom, type Frame } from './templates';
import type { Window } from './windows';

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
const SHORTLIST = 4 * BEAM;
const MOST_ATOMS = 6;
const BROKEN = 1.5;

interface Node {
  readonly atoms: readonly Atom[];
  /** The entries that it matches, in the order of their contrasts. */
  readonly entries: readonly number[];
}

/** A beam search in each frame, which narrows a constraint by one atom at a time. The best come first. */
export function invented(frames: readonly Frame[], brief: Brief): Invention[] {
  const { contrasts, attested, isAllowed, count } = brief;
  const found: Invention[] = [];
  const least = (): number => found[count - 1]?.score ?? brief.least;
  for (const frame of frames) {
    const view = new FrameView(frame, contrasts);
    spend(2 * contrasts.length + 4 * view.all.length);
    const heard = frame.base ? [] : attested.filter(frame.counts);
    const offer = (atoms: readonly Atom[], gain: number, cost: number): void => {
      const isBroken = heard.some((window) => atoms.every(({ test }) => test(window)));
      const score = gain / (cost + (isBroken ? BROKEN : 0));
      const proposal = score > least() && narrowed(frame, atoms);
      if (
        !proposal ||
        !isAllowed(proposal) ||
        found.some((each) => proposalKey(each.proposal) === proposalKey(proposal))
      )
        return;
      found.push({ proposal, score });
      found.sort((one, other) => other.score - one.score);
    };
    const tried = new Set<number>();
    let beam: Node[] =
      view.reachOf(view.all) / (frame.cost + 0.5) > least() ? [{ atoms: [], entries: view.all }] : [];
    for (let depth = 0; depth < MOST_ATOMS && beam.length > 0; depth++) {
      const next: { node: Node; a: number; promise: number; cost: number }[] = [];
      let floor = 0;
      const shortlist = (): void => {
        next.sort((one, other) => other.promise - one.promise).splice(SHORTLIST);
        floor = next[SHORTLIST - 1]?.promise ?? 0;
      };
      for (const node of beam) {
        const { gains, losses } = view.tally(node.entries);
        const before = costOf(frame, node.atoms);
        spend(node.entries.length + frame.atoms.length / 4);
        frame.atoms.forEach((atom, a) => {
          const [gain, cost] = [gains[a], before + atom.cost];
          if (gain === 0) return;
          if (losses[a] === 0 && gain / cost > least() && goesWith(atom, node.atoms)) {
            const atoms = [...node.atoms, atom];
            offer(atoms, gain, costOf(frame, atoms));
          }
          const promise = (gain * gain) / (gain + losses[a] + 1) / Math.sqrt(cost);
          if (promise > floor) next.push({ node, a, cost, promise });
        });
        if (next.length > 2 * SHORTLIST) shortlist();
      }
      shortlist();
      beam = [];
      for (const { node, a, cost } of next) {
        if (beam.length === BEAM || !goesWith(frame.atoms[a], node.atoms)) continue;
        const entries = view.narrowed(node.entries, a);
        const key = entries.reduce((hash, e) => (Math.imul(hash, 31) + e + 1) | 0, 0);
        spend(5 + node.entries.length / 8);
        if (tried.has(key) || view.reachOf(entries) / (cost + 0.5) <= least()) continue;
        tried.add(key);
        beam.push({ atoms: [...node.atoms, frame.atoms[a]], entries });
      }
    }
  }
  return found.slice(0, count);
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
