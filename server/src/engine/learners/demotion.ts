import { highest, type Erc } from '../ot/erc';
import type { Restriction } from '../ot/model';
import { tidy } from '../math/rational';

/** Wherever the lower constraint of a restriction is not more than `margin` below the higher, puts it `gap` below. */
export function restrict(
  values: number[] | Float64Array,
  restrictions: readonly Restriction[],
  gap = 1,
  margin = 0,
): void {
  for (const [higher, lower] of restrictions) {
    if (values[lower] >= values[higher] - margin) values[lower] = tidy(values[higher] - gap);
  }
}

/** Constraint demotion: each L that is not below the highest W goes to the stratum just under that W. */
export function demote(
  values: readonly number[],
  { w, l }: Erc,
  restrictions: readonly Restriction[],
): number[] {
  const result = [...values];
  if (w.length === 0) return result;
  const top = values[highest(w, values)];
  for (const c of l) if (values[c] >= top) result[c] = tidy(top - 1);
  restrict(result, restrictions);
  return result;
}
