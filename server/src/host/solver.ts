import type { Solver } from '../engine/math/linear';
import { Refusal } from '../engine/refusal';
import { runtime } from '#highs-runtime';

let loading: Promise<Solver> | undefined;

/** HiGHS, loaded on first use: it is 3.5 MB of WebAssembly. */
export function loadSolver(): Promise<Solver> {
  return (loading ??= import('highs').then(async ({ default: loadHighs }): Promise<Solver> => {
    const highs = await loadHighs(runtime);
    const fresh = (): ReturnType<typeof highs.createModel> => {
      const made = highs.createModel();
      made.options.set({ output_flag: false, presolve: 'off', solver: 'simplex' });
      return made;
    };
    let model = fresh();
    const { infeasible, optimal } = highs.constants.modelStatus;
    return ({ costs, floor, rows }) => {
      const entries = rows.map(({ coefficients }) =>
        [...coefficients.entries()].filter(([, value]) => value !== 0),
      );
      let filled = 0;
      try {
        model.passModel({
          numCols: costs.length,
          numRows: rows.length,
          colCost: costs,
          colLower: costs.map(() => floor),
          colUpper: costs.map(() => highs.infinity),
          rowLower: rows.map(({ atLeast }) => atLeast),
          rowUpper: rows.map(() => highs.infinity),
          matrix: {
            format: 'csr',
            numRows: rows.length,
            numCols: costs.length,
            starts: [0, ...entries.map(({ length }) => (filled += length))],
            indices: entries.flat().map(([column]) => column),
            values: entries.flat().map(([, value]) => value),
          },
        });
        const { modelStatus } = model.run();
        if (modelStatus === infeasible) return undefined;
        if (modelStatus === optimal) return Array.from(model.getSolution().colValue);
      } catch {
        // HiGHS throws on numbers that are out of its range, and its model is then of no more use.
        model = fresh();
      }
      throw new Refusal(
        'These data need weights or values too far apart to be worked out exactly. Where a ranking fits, rcd finds it.',
      );
    };
  }));
}
