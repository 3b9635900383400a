import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { citationLabels } from '../../server/src/formats/print/labels';
import { PRINTERS } from '../../server/src/formats/print/printers';
import { READERS } from '../support/typeset';

const tableau = (input, rows, columns) => ({
  kind: 'tableau',
  input,
  columns: Array.from({ length: columns }, (_, c) => ({ kind: 'constraint', name: `C${c}` })),
  rows: Array(rows).fill({ form: 'ta', cells: Array(columns).fill('*') }),
});

test('a long Word file has every tableau, in order and whole', async () => {
  const inputs = Array.from({ length: 500 }, (_, i) => `/𝼆${i}/`);
  const bytes = await PRINTERS.docx.write({ items: inputs.map((input) => tableau(input, 5, 9)), stem: 'a' });
  const { tables } = READERS.docx(bytes);
  expect(tables.map(([[input]]) => input)).toEqual(inputs);
  expect(tables.flat(2)).toHaveLength(30_000);
});

test('Word’s text stands around its diagrams, and stays text', async () => {
  const graph = (label) => ({
    kind: 'graph',
    title: 'Hasse',
    width: 100,
    height: 50,
    nodes: [{ lines: [label], x: 50, y: 25, width: 40, height: 20 }],
    edges: [],
  });
  const prose = (text) => ({ kind: 'paragraph', text });
  const items = [graph('1'), prose(''), prose('<w:p>]]>&'), graph('2'), graph('3'), prose('4')];
  const xml = strFromU8(unzipSync(await PRINTERS.docx.write({ items, stem: 'a' }))['word/document.xml']);
  const texts = [...xml.matchAll(/<w:t [^>]*>([^<]*)/g)].map(([, text]) => text);
  expect([...new Set(texts)]).toEqual(['1', '&lt;w:p&gt;]]&gt;&amp;', '2', '3', '4']);
});

test.each(['docx', 'html'])('more cells than a reader of %s could open are refused', (format) => {
  const items = Array(2001).fill(tableau('/a/', 99, 9));
  expect(() => PRINTERS[format].write({ items, stem: 'a' })).toThrow(/2,001,000 cells.* is 2,000,000/);
});

test('tableaux of one input have labels of their own', () => {
  const items = ['a', 'a-2', 'a', 'a', 'a-3'].map((input) => tableau(input, 1, 1));
  expect(citationLabels(items, 's')).toEqual(
    ['a', 'a-2', 'a-3', 'a-4', 'a-3-2'].map((own) => `tab:s:${own}`),
  );
});
