import { Matrix, QrDecomposition } from 'ml-matrix';
import { dot } from './linear';
import { minBy } from '../lists';

export type Vector = readonly number[];

/** If less than this is left of a unit vector, it is rounding error. */
const NEGLIGIBLE = 1e-9;

const lengthOf = (vector: Vector): number => Math.sqrt(dot(vector, vector));

function unit(vector: Vector): Vector {
  const length = lengthOf(vector) || 1;
  return vector.map((x) => x / length);
}

/** The directions that are at right angles to all the vectors given so far. */
export class Subspace {
  private readonly normals: Vector[] = [];

  constructor(private readonly size: number) {}

  get isPoint(): boolean {
    return this.normals.length === this.size;
  }

  exclude(vector: Vector): void {
    const normal = this.projection(vector);
    if (normal) this.normals.push(normal);
  }

  /** The direction within the subspace that is nearest to a vector, with length 1; nothing if it is at right angles. */
  projection(vector: Vector): Vector | undefined {
    if (this.isPoint) return undefined;
    const rest = [...unit(vector)];
    // Gram–Schmidt needs a second pass to be accurate.
    for (let pass = 0; pass < 2; pass++) {
      for (const normal of this.normals) {
        const along = dot(normal, rest);
        for (let i = 0; i < rest.length; i++) rest[i] -= along * normal[i];
      }
      if (lengthOf(rest) < NEGLIGIBLE) return undefined;
    }
    return unit(rest);
  }
}

export function goesAgainstNone(direction: Vector, vectors: readonly Vector[]): boolean {
  return vectors.every((vector) => dot(vector, direction) > -NEGLIGIBLE / 1000);
}

/**
 * A move is a direction in the subspace whose dot product with each goal and each wall is at least 0. It advances a goal if
 * that product is positive. This finds the goals that can be advanced, and moves that do so. It tries `guess` first.
 */
export function advance(
  space: Subspace,
  goals: readonly Vector[],
  walls: readonly Vector[] = [],
  guess?: Vector,
): { advanced: boolean[]; directions: Vector[] } {
  const projections = goals.map((goal) => space.projection(goal));
  let [open, near] = [projections, walls.map((wall) => space.projection(wall))].map((vectors) =>
    vectors.filter((vector) => vector !== undefined),
  );
  const directions: Vector[] = [];
  for (let tried = guess && space.projection(guess); open.length > 0; tried = undefined) {
    const bounds = [...open, ...near];
    const all = open[0].map((_, i) => open.reduce((total, goal) => total + goal[i], 0));
    if (lengthOf(all) < NEGLIGIBLE) break;
    const move =
      tried && goesAgainstNone(tried, bounds) && dot(tried, all) > NEGLIGIBLE * open.length
        ? tried
        : nearestInCone(unit(all), bounds);
    const stays = (vector: Vector): boolean => dot(vector, move) <= NEGLIGIBLE;
    if (open.every(stays)) break;
    directions.push(unit(move));
    // Enough of this move outweighs whatever later ones do to the goals and walls that it leaves behind.
    [open, near] = [open.filter(stays), near.filter(stays)];
  }
  const stuck = new Set(open);
  return {
    advanced: projections.map((projection) => projection !== undefined && !stuck.has(projection)),
    directions,
  };
}

/** The point nearest to `target` that goes against no wall: non-negative least squares (Lawson and Hanson 1974). */
function nearestInCone(target: Vector, walls: readonly Vector[]): Vector {
  let pushing: { wall: Vector; force: number }[] = [];
  let point = target;
  for (;;) {
    const crossed = minBy(walls, (wall) => dot(wall, point))!;
    if (goesAgainstNone(point, [crossed]) || pushing.length === target.length) return point;
    pushing.push({ wall: crossed, force: 0 });
    for (let share = 0; share < 1 && pushing.length > 0;) {
      const wanted = new QrDecomposition(new Matrix(pushing.map(({ wall }) => [...wall])).transpose())
        .solve(Matrix.columnVector(target.map((x) => -x)))
        .getColumn(0);
      // A wall can only push, so the forces move just until one of them is spent.
      const shares = pushing.map(({ force }, i) =>
        wanted[i] > 0 ? Infinity : force / (force - wanted[i]) || 0,
      );
      share = Math.min(1, ...shares);
      pushing = pushing
        .map(({ wall, force }, i) => ({ wall, force: force + share * (wanted[i] - force) }))
        .filter((_, i) => shares[i] > share);
    }
    const next = target.map((x, i) => pushing.reduce((total, { wall, force }) => total + force * wall[i], x));
    if (!(lengthOf(next) < lengthOf(point))) return point;
    point = next;
  }
}
