import type { Random } from './random';

// The ziggurat of Marsaglia and Tsang (2000): 128 layers of equal area under the normal curve.
const LAYERS = 128;
const TAIL = 3.442619855899;
const AREA = 9.91256303526217e-3;

const density = (x: number): number => Math.exp(-0.5 * x * x);

const widths = new Float64Array(LAYERS + 1);
widths[0] = AREA / density(TAIL);
widths[1] = TAIL;
for (let i = 2; i < LAYERS; i++)
  widths[i] = Math.sqrt(-2 * Math.log(AREA / widths[i - 1] + density(widths[i - 1])));

const heights = widths.map(density);

/** Sets `target` to `means` plus normal noise, at some indices. It fills an array so that no number is ever boxed. */
export function addNoise(
  target: Float64Array,
  means: Float64Array,
  indices: readonly number[],
  deviation: number,
  random: Random,
): void {
  for (let at = 0; at < indices.length; at++) {
    const i = indices[at];
    const bits = random.bits();
    // The lowest bit of the generator is its weakest, so it is left out.
    const layer = (bits >> 1) & (LAYERS - 1);
    let x = ((bits >> 8) + 0.5) * 2 ** -23 * widths[layer];
    if (Math.abs(x) >= widths[layer + 1]) x = fromEdge(x, layer, random);
    target[i] = means[i] + deviation * x;
  }
}

/** Settles a draw that is not surely under the curve: about one in forty. */
function fromEdge(first: number, firstLayer: number, random: Random): number {
  for (
    let x = first, layer = firstLayer;
    ;
    layer = random.below(LAYERS), x = (2 * random.uniform() - 1) * widths[layer]
  ) {
    if (Math.abs(x) < widths[layer + 1]) return x;
    while (layer === 0) {
      const beyond = -Math.log(1 - random.uniform()) / TAIL;
      if (-2 * Math.log(1 - random.uniform()) > beyond * beyond) return Math.sign(x) * (TAIL + beyond);
    }
    if (heights[layer] + random.uniform() * (heights[layer + 1] - heights[layer]) < density(x)) return x;
  }
}
