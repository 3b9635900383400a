/** Minimize `costs · x` where each x is at least `floor` and each row's `coefficients · x` is at least its `atLeast`. */
export interface LinearProgram {
  readonly costs: readonly number[];
  readonly floor: number;
  readonly rows: readonly { readonly coefficients: readonly number[]; readonly atLeast: number }[];
}

/** An optimal vertex, or nothing if the programme is infeasible. Hosts supply it. */
export type Solver = (program: LinearProgram) => number[] | undefined;

export function dot(a: readonly number[], b: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}
