import type { Promotion } from '../../engine/learners/rules';
import { decimalOf } from '../../engine/math/rational';
import { readNumber } from './numbers';

const NUMBER = String.raw`\d*[.,]?\d+`;
const PROMOTION = new RegExp(
  String.raw`^(?:\(?(?<top>${NUMBER})(?:/(?<bottom>${NUMBER}))?\)?[*×·]?)?(?<l>l)?(?<w>/(?:w|\(w(?:\+(?<more>\d+))?\)))?$`,
);

/** Reads an amount as the literature writes it: 0.5, 1/3, l/w, 0.9 l/w, l/(w+1), 1/w. */
export function readPromotion(text: string): Promotion | undefined {
  const {
    top,
    bottom,
    l,
    w,
    more = '0',
  } = PROMOTION.exec(text.replace(/\s/g, '').replace('ℓ', 'l').toLowerCase())?.groups ?? {};
  const [above, below] = [top, bottom].map((part = '1') => readNumber(part));
  if (!(top ?? l) || typeof above !== 'number' || typeof below !== 'number' || below === 0) return undefined;
  const [[a, b], [c, d]] = [decimalOf(above), decimalOf(below)];
  return { amount: [a * d, b * c], perL: l !== undefined, overW: w === undefined ? undefined : BigInt(more) };
}
