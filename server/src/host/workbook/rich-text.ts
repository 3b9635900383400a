import { strFromU8 } from 'fflate';
import { inUnicode } from '../../formats/notation/signs';
import { isTypeset, plainTextOf, type Typeface } from '../../formats/notation/typeface';
import { scan, walker, type Address } from './survey';

type Part = Uint8Array | undefined;

/** The runs of a string. One that has no typeface uses its cell's. */
type RichText = { text: string; typeface?: Typeface }[];

const POSITIONS: Record<string, Typeface['position']> = { superscript: 'raised', subscript: 'lowered' };

/** Adds one XML property to a typeface. The font's name is `name` in a style, and `rFont` in a run. */
function withProperty(typeface: Typeface, tag: string, value: string): Typeface {
  if (tag === 'name' || tag === 'rFont') return { ...typeface, font: value };
  return tag === 'vertAlign' ? { ...typeface, position: POSITIONS[value] } : typeface;
}

/** The typeface of each cell style, by the style's number. */
function typefacesIn(styles: Part): Typeface[] {
  const fonts: Typeface[] = [];
  const typefaces: Typeface[] = [];
  let list = '';
  scan(styles, {
    open(tag, attribute) {
      if (tag === 'fonts' || tag === 'cellXfs') list = tag;
      else if (list === 'cellXfs' && tag === 'xf') typefaces.push(fonts[Number(attribute('fontId'))] ?? {});
      else if (list === 'fonts')
        fonts.push(tag === 'font' ? {} : withProperty(fonts.pop()!, tag, attribute('val')));
    },
    close: (tag) => void (tag === list && (list = '')),
  });
  return typefaces;
}

/** Calls `take` with the runs of each string, be it shared (`si`) or a cell's own (`c`). */
function eachString(
  part: Part,
  element: 'si' | 'c',
  take: (runs: RichText) => void,
  onOpen?: Parameters<typeof scan>[1]['open'],
): void {
  const runs: RichText = [];
  let typeface: Typeface | undefined;
  let isInText = false;
  let isInGuide = false;
  scan(part, {
    open(tag, attribute) {
      onOpen?.(tag, attribute);
      if (tag === 'r' || tag === 'rPr') typeface = tag === 'rPr' ? {} : undefined;
      else if (typeface) typeface = withProperty(typeface, tag, attribute('val'));
      // A guide to pronunciation is no part of the text.
      isInGuide ||= tag === 'rPh';
      isInText = (tag === 't' || tag === 'v') && !isInGuide;
    },
    text: (text) => void (isInText && runs.push({ text, typeface })),
    close(tag) {
      if (tag === element) return take(runs.splice(0));
      isInText = false;
      isInGuide &&= tag !== 'rPh';
      if (tag === 'r') typeface = undefined;
    },
  });
}

/** The cells that have raised letters or a font of symbols, each with what it shows. read-excel-file gives just what is stored. */
export function typesetCells(sheet: Part, strings: Part, styles: Part): (Address & { text: string })[] {
  const mayHaveAny = [styles, strings, sheet].some(
    (part) => part && /vertAlign|symbol|wingdings/i.test(strFromU8(part)),
  );
  if (!mayHaveAny) return [];
  const typefaces = typefacesIn(styles);
  const shared: RichText[] = [];
  eachString(strings, 'si', (runs) => shared.push(runs));
  const cells: (Address & { text: string })[] = [];
  const place = walker();
  let cell = { type: '', style: 0 };
  const take = (own: RichText): void => {
    const runs =
      cell.type === 's' ? (shared[Number(own[0]?.text)] ?? []) : /str$/i.test(cell.type) ? own : [];
    const stretches = runs.map(({ text, typeface = typefaces[cell.style] }) => ({ ...typeface, text }));
    if (stretches.some(isTypeset)) cells.push({ ...place.at, text: inUnicode(plainTextOf(stretches)) });
  };
  eachString(sheet, 'c', take, (tag, attribute) => {
    place.pass(tag, attribute);
    if (tag === 'c') cell = { type: attribute('t'), style: Number(attribute('s')) };
  });
  return cells;
}
