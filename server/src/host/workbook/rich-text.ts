import { strFromU8 } from 'fflate';
import { inUnicode } from '../../formats/notation/signs';
import { isTypeset, plainTextOf, type Stretch, type Typeface } from '../../formats/notation/typeface';
import { scan, walker, type Address } from './survey';

type Part = Uint8Array | undefined;

/** A run has no typeface where it goes by its cell's. */
type RichText = { text: string; typeface?: Typeface }[];

const POSITIONS: Record<string, Typeface['position']> = { superscript: 'raised', subscript: 'lowered' };

/** A typeface with what one of its properties says. Fonts in styles and in runs have the same, but for the name. */
function withProperty(typeface: Typeface, tag: string, value: string): Typeface {
  if (tag === 'name' || tag === 'rFont') return { ...typeface, font: value };
  return tag === 'vertAlign' ? { ...typeface, position: POSITIONS[value] } : typeface;
}

/** By the number of a cell's style. */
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

/** Gathers the runs of one string, be it shared or a cell's own. */
class Runs {
  private runs: RichText = [];
  private typeface?: Typeface;
  private isInText = false;
  private isInGuide = false;

  open(tag: string, attribute: (name: string) => string): void {
    if (tag === 'r' || tag === 'rPr') this.typeface = tag === 'rPr' ? {} : undefined;
    else if (this.typeface) this.typeface = withProperty(this.typeface, tag, attribute('val'));
    // A guide to pronunciation is no part of the text.
    this.isInGuide ||= tag === 'rPh';
    this.isInText = (tag === 't' || tag === 'v') && !this.isInGuide;
  }

  text(text: string): void {
    if (this.isInText) this.runs.push({ text, typeface: this.typeface });
  }

  close(tag: string): void {
    this.isInText = false;
    this.isInGuide &&= tag !== 'rPh';
    if (tag === 'r') this.typeface = undefined;
  }

  take(): RichText {
    return this.runs.splice(0);
  }
}

/** Goes through the strings that elements of some name hold. */
function eachString(
  part: Part,
  element: string,
  onOpen: Parameters<typeof scan>[1]['open'],
  take: (runs: RichText) => void,
): void {
  const runs = new Runs();
  scan(part, {
    open(tag, attribute) {
      onOpen(tag, attribute);
      runs.open(tag, attribute);
    },
    text: (text) => runs.text(text),
    close: (tag) => (tag === element ? take(runs.take()) : runs.close(tag)),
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
  eachString(
    strings,
    'si',
    () => undefined,
    (runs) => shared.push(runs),
  );
  const cells: (Address & { text: string })[] = [];
  const place = walker();
  let cell = { type: '', style: 0 };
  eachString(
    sheet,
    'c',
    (tag, attribute) => {
      place.pass(tag, attribute);
      if (tag === 'c') cell = { type: attribute('t'), style: Number(attribute('s')) };
    },
    (own) => {
      const runs =
        cell.type === 's' ? (shared[Number(own[0]?.text)] ?? []) : /str$/i.test(cell.type) ? own : [];
      const stretches = runs.map(({ text, typeface = typefaces[cell.style] }): Stretch => ({
        ...typeface,
        text,
      }));
      if (stretches.some(isTypeset)) cells.push({ ...place.at, text: inUnicode(plainTextOf(stretches)) });
    },
  );
  return cells;
}
