import {
  AlignmentType,
  BorderStyle,
  Document,
  ImageRun,
  Packer,
  Paragraph,
  ShadingType,
  Tab,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextDirection,
  TextRun,
  WidthType,
  type IBorderOptions,
} from 'docx';
import type { GraphView, PaperItem, PrintedTableau } from '../../protocol';
import { svgOf } from '../pictures/svg';
import type { Printing } from './document';
import { emsOf, gridOf, PADDING, PAGE, scaleOf, type GridCell, type Rule } from './grid';
import { legible, nameRuns, type Run } from './runs';

const POINTS = 11;
/** Word measures in twentieths of a point. */
const EM = 20 * POINTS;
const MARGIN = 1134;
/** A longer tableau may break across pages. */
const MOST_KEPT = 25;

const RULES: Record<Rule, IBorderOptions> = {
  solid: { style: BorderStyle.SINGLE, size: 4, color: '000000' },
  dashed: { style: BorderStyle.DASHED, size: 4, color: '000000' },
  double: { style: BorderStyle.DOUBLE, size: 4, color: '000000' },
};

/** Word wants a bitmap beside each SVG, for programs that cannot draw it. This is one white pixel. */
const NO_BITMAP =
  'data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGP4DwABAQEAsTj2FAAAAABJRU5ErkJggg==';

function spell(runs: readonly Run[], size?: number): TextRun[] {
  return runs.map(
    ({ text, style, slot }) =>
      new TextRun({
        children: [legible(text), ...(slot ? [new Tab()] : [])],
        size,
        smallCaps: style === 'caps' || undefined,
        subScript: style === 'sub' || undefined,
        italics: style === 'italic' || undefined,
      }),
  );
}

const numbered = ({ number, text }: { number?: string; text: string }): TextRun[] =>
  spell([{ text: [number, text].filter(Boolean).join('\u2003') }]);

function tableau(item: PrintedTableau): (Paragraph | Table)[] {
  const grid = gridOf(item);
  const { head, body, rules } = grid;
  const scale = scaleOf(grid);
  const twips = (ems: number): number => Math.round(ems * scale * EM);
  const size = scale < 1 ? Math.max(2, Math.floor(2 * POINTS * scale)) : undefined;
  const rows = [...head, ...body];
  const cellAt =
    (r: number) =>
    ({ runs, isShaded, isTurned }: GridCell, c: number): TableCell => {
      let reach = 0;
      const borders = Object.entries({
        left: rules[c],
        right: rules[c + 1],
        bottom: r === head.length - 1 ? 'double' : 'solid',
      } as const).flatMap(([side, rule]) => (rule === 'solid' ? [] : [[side, RULES[rule]] as const]));
      return new TableCell({
        borders: borders.length > 0 ? Object.fromEntries(borders) : undefined,
        shading: isShaded ? { type: ShadingType.CLEAR, fill: 'D9D9D9' } : undefined,
        textDirection: isTurned ? TextDirection.BOTTOM_TO_TOP_LEFT_TO_RIGHT : undefined,
        verticalAlign: r === 0 ? (isTurned ? 'center' : 'bottom') : undefined,
        children: [
          new Paragraph({
            style: c === 0 || isTurned ? 'Candidate' : 'Marks',
            keepNext: r < rows.length - 1 && body.length <= MOST_KEPT ? undefined : false,
            tabStops: runs.flatMap(({ slot }) =>
              slot ? [{ type: 'left', position: twips((reach += slot)) } as const] : [],
            ),
            children: spell(runs, size),
          }),
        ],
      });
    };
  const turned = head[0].flatMap(({ runs, isTurned }) => (isTurned ? [emsOf(runs) + 2 * PADDING] : []));
  const { solid } = RULES;
  return [
    new Paragraph({ style: 'TableauCaption', children: item.caption ? numbered(item.caption) : [] }),
    new Table({
      layout: TableLayoutType.FIXED,
      width: { size: grid.widths.reduce((total, ems) => total + twips(ems), 0), type: WidthType.DXA },
      columnWidths: grid.widths.map(twips),
      margins: { left: twips(PADDING / 2), right: twips(PADDING / 2) },
      borders: {
        top: solid,
        bottom: solid,
        left: solid,
        right: solid,
        insideHorizontal: solid,
        insideVertical: solid,
      },
      rows: rows.map(
        (cells, r) =>
          new TableRow({
            tableHeader: r < head.length || undefined,
            cantSplit: true,
            height:
              r === 0 && turned.length > 0
                ? { value: twips(Math.max(...turned)), rule: 'atLeast' }
                : undefined,
            children: cells.map(cellAt(r)),
          }),
      ),
    }),
  ];
}

function picture(view: GraphView): Paragraph {
  // Word has 15 of its units to the pixel.
  const scale = Math.min(1, (PAGE * EM) / 15 / view.width, 880 / view.height);
  const image = new ImageRun({
    type: 'svg',
    data: new TextEncoder().encode(svgOf(view)),
    fallback: { type: 'png', data: NO_BITMAP },
    transformation: { width: scale * view.width, height: scale * view.height },
    altText: { name: view.title, description: view.outline },
  });
  return new Paragraph({ style: 'Prose', children: [image] });
}

function typeset(item: PaperItem): (Paragraph | Table)[] {
  switch (item.kind) {
    case 'tableau':
      return tableau(item);
    case 'graph':
      return [picture(item)];
    case 'paragraph':
      return [new Paragraph({ style: 'Prose', children: numbered(item) })];
    case 'definition':
      return [
        new Paragraph({
          style: 'Definition',
          children: spell([...nameRuns(item.name), { text: `: ${item.text}` }]),
        }),
      ];
  }
}

export async function writeDocx({ items, stem }: Printing): Promise<Uint8Array> {
  const inCell = { keepNext: true, spacing: { before: 30, after: 30 } };
  const document = new Document({
    title: legible(stem),
    creator: '',
    styles: {
      default: { document: { run: { font: 'Times New Roman', size: 2 * POINTS } } },
      paragraphStyles: [
        { id: 'Prose', name: 'Prose', paragraph: { spacing: { before: 160 } } },
        {
          id: 'Definition',
          name: 'Definition',
          paragraph: { spacing: { before: 80 }, indent: { left: 2 * EM, hanging: 2 * EM } },
        },
        {
          id: 'TableauCaption',
          name: 'Tableau Caption',
          paragraph: { keepNext: true, spacing: { before: 240, after: 80 } },
        },
        { id: 'Candidate', name: 'Candidate', run: { noProof: true }, paragraph: inCell },
        {
          id: 'Marks',
          name: 'Marks',
          run: { noProof: true },
          paragraph: { ...inCell, alignment: AlignmentType.CENTER },
        },
      ],
    },
    sections: [
      {
        properties: { page: { margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN } } },
        children: items.flatMap(typeset),
      },
    ],
  });
  return new Uint8Array(await Packer.toArrayBuffer(document));
}
