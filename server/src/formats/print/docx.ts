import {
  AlignmentType,
  BorderStyle,
  Document,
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
import { ShapeCanvasRun, type IShapeGroupChildOptions } from 'docx/shapes';
import type { GraphView, PaperItem, Point, PrintedTableau } from '../../protocol';
import type { Printing } from './document';
import {
  emsOf,
  PADDING,
  PAGE,
  PAGE_ROWS,
  scaleOf,
  sectionsOf,
  type GridCell,
  type PrintedGrid,
  type TableRule,
} from './grid';
import { proseRuns, withoutControls, type StyledRun } from './runs';
import { labelRuns, routeOf } from '../pictures/diagram';

const POINTS = 11;
/** Word measures in twentieths of a point. */
const EM = 20 * POINTS;
const MARGIN = 1134;

const RULES: Record<TableRule, IBorderOptions> = {
  solid: { style: BorderStyle.SINGLE, size: 4, color: '000000' },
  dashed: { style: BorderStyle.DASHED, size: 4, color: '000000' },
  double: { style: BorderStyle.DOUBLE, size: 4, color: '000000' },
};

function spell(runs: readonly StyledRun[], size?: number): TextRun[] {
  return runs.map(
    ({ text, style, slot }) =>
      new TextRun({
        children: [withoutControls(text), ...(slot ? [new Tab()] : [])],
        size,
        smallCaps: style === 'caps' || undefined,
        subScript: style === 'sub' || undefined,
        superScript: style === 'sup' || undefined,
        italics: style === 'italic' || undefined,
      }),
  );
}

function table(grid: PrintedGrid): Table {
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
            keepNext: r < rows.length - 1 && body.length <= PAGE_ROWS ? undefined : false,
            tabStops: runs.flatMap(({ slot }) =>
              slot ? [{ type: 'left', position: twips((reach += slot)) } as const] : [],
            ),
            children: spell(c === 0 ? runs : runs.filter(({ text }) => text), size),
          }),
        ],
      });
    };
  const turned = head[0].flatMap(({ runs, isTurned }) => (isTurned ? [emsOf(runs) + 2 * PADDING] : []));
  const sides = ['top', 'bottom', 'left', 'right', 'insideHorizontal', 'insideVertical'];
  return new Table({
    layout: TableLayoutType.FIXED,
    width: { size: grid.widths.reduce((total, ems) => total + twips(ems), 0), type: WidthType.DXA },
    columnWidths: grid.widths.map(twips),
    margins: { left: twips(PADDING / 2), right: twips(PADDING / 2) },
    borders: Object.fromEntries(sides.map((side) => [side, RULES.solid])),
    rows: rows.map(
      (cells, r) =>
        new TableRow({
          tableHeader: r < head.length || undefined,
          cantSplit: true,
          height:
            r === 0 && turned.length > 0 ? { value: twips(Math.max(...turned)), rule: 'atLeast' } : undefined,
          children: cells.map(cellAt(r)),
        }),
    ),
  });
}

/** Word joins tables that have no paragraph between them. */
function tableau(item: PrintedTableau): (Paragraph | Table)[] {
  const caption = item.caption ? spell(proseRuns(item.caption)) : [];
  return sectionsOf(item).flatMap((grid, s) => [
    new Paragraph({ style: 'TableauCaption', children: s === 0 ? caption : [] }),
    table(grid),
  ]);
}

/** A Hasse diagram in Word's own shapes, so that the names stay text and the lines follow when they are moved. */
function diagram({ title, width, height, nodes, edges }: GraphView): Paragraph {
  // Word has 15 of its units to the pixel.
  const scale = Math.min(1.1, (PAGE * EM) / 15 / width, 880 / height);
  const box = (id: string, { x, y }: Point, across = 0.1, down = 0.1) =>
    ({
      id,
      type: 'rectangle',
      fill: 'none',
      line: 'none',
      transformation: {
        offset: { left: scale * (x - across / 2), top: scale * (y - down / 2) },
        width: scale * across,
        height: scale * down,
      },
    }) as const;
  const names = nodes.map((node, n) => ({
    ...box(`n${n}`, node, node.width + 20, node.height - 6),
    textOptions: { verticalAlignment: 'center', margins: { top: 0, right: 0, bottom: 0, left: 0 } } as const,
    children: [
      new Paragraph({
        alignment: AlignmentType.CENTER,
        children: spell(labelRuns(node), Math.floor((2 * POINTS * scale) / 1.1)),
      }),
    ],
  }));
  const lines = edges.flatMap((edge, e): IShapeGroupChildOptions[] => {
    const bends = routeOf(edge, nodes)
      .slice(1, -1)
      .map((point, b) => box(`e${e}-${b}`, point));
    const [leaving, entering] =
      nodes[edge.from].y < nodes[edge.to].y ? (['bottom', 'top'] as const) : (['top', 'bottom'] as const);
    const stops = [`n${edge.from}`, ...bends.map(({ id }) => id), `n${edge.to}`];
    return [
      ...bends,
      ...stops.slice(1).map(
        (id, s) =>
          ({
            type: 'connector',
            route: 'straight',
            from: { id: stops[s], side: leaving },
            to: { id, side: entering },
            line: {
              color: '000000',
              width: 0.5,
              dash: edge.dashed ? 'dash' : undefined,
              endArrow: s === bends.length ? 'triangle' : undefined,
            },
          }) as const,
      ),
    ];
  });
  const canvas = new ShapeCanvasRun({ children: [...names, ...lines], altText: { name: title } });
  return new Paragraph({ style: 'Prose', children: [canvas] });
}

function typeset(item: PaperItem): (Paragraph | Table)[] {
  switch (item.kind) {
    case 'tableau':
      return tableau(item);
    case 'graph':
      return [diagram(item)];
    case 'paragraph':
    case 'definition':
      return [
        new Paragraph({
          style: item.kind === 'paragraph' ? 'Prose' : 'Definition',
          children: spell(proseRuns(item)),
        }),
      ];
  }
}

export async function writeDocx({ items, stem }: Printing): Promise<Uint8Array> {
  const inCell = { keepNext: true, spacing: { before: 30, after: 30 } };
  const document = new Document({
    title: withoutControls(stem),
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
