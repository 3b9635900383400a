import { expect, test } from 'vitest';
import { drawn } from '../support/service';

test('a loop leaves its state and comes back, and its label is whole and covers no state', async () => {
  const [{ nodes, edges, width, height }] = await drawn('graph', 'draw', 'examples/grammars/devoicing.fsot');
  const isOn = (node, { x, y }) =>
    Math.abs(x - node.x) <= node.width / 2 + 1 && Math.abs(y - node.y) <= node.height / 2 + 1;
  const loops = edges.filter(({ points }) =>
    nodes.some((node) => isOn(node, points[0]) && isOn(node, points.at(-1))),
  );
  expect(loops).toHaveLength(1);
  for (const { points, label } of edges) {
    expect([points[0], points.at(-1)].map((point) => nodes.some((node) => isOn(node, point)))).toEqual([
      true,
      true,
    ]);
    expect(nodes.some((node) => isOn(node, label))).toBe(false);
    expect(
      Math.min(
        label.x - label.width / 2,
        width - label.x - label.width / 2,
        label.y - 8,
        height - label.y - 8,
      ),
    ).toBeGreaterThanOrEqual(0);
  }
});

test('a lattice opens on its start', async () => {
  const [{ nodes, focus }] = await drawn('graph', 'draw', 'examples/dutch.otdata');
  expect(nodes.find(({ lines }) => lines[0] === 'start')).toMatchObject(focus);
});
