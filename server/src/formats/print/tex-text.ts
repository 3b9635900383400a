/** The user's text in LaTeX, for the engines that read Unicode and for pdfLaTeX, and the macros that serve both. */
import { codePointOf } from '../notation/lookalikes';
import { FONTS } from './fonts';
import { EM_SPACE, withoutControls } from './runs';
import { CLUSTER, inTipa } from './tipa';

const ESCAPES: Record<string, string | undefined> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '"': '\\textquotedbl{}',
};

/** Symbols that an IPA font may lack, and that XeTeX would then leave out. Every font has the minus. */
const RARE = /(?!−)[\p{Script=Greek}\u2190-\u2BFF\u27E8\u27E9\u{1F000}-\u{1FAFF}]/u;

/** A unit that needs a LaTeX spelling: a cluster, or any other non-ASCII character. */
const FOREIGN = new RegExp(`${CLUSTER.source}|[^ -~]`, 'gu');

const isCluster = (text: string): boolean => /\p{M}|[˥-˩]/u.test(text);

const withoutCommands = (text: string): string =>
  withoutControls(text)
    .normalize()
    .replace(/[\\^~<>|"&%$#_{}]/g, (character) => ESCAPES[character] ?? `\\${character}`)
    .replace(/ (?= )/g, '\\ ')
    .replaceAll(EM_SPACE, '\\quad{}')
    .replace(/-(?=-)/g, '-{}');

/** Escapes the text of a cross-reference, which may be printed where \otletters has not run. */
export function escapeReference(text: string): string {
  const plain = withoutCommands(text);
  const inCommands = plain.replace(FOREIGN, (foreign) => inTipa(foreign) ?? '?');
  return inCommands === plain ? plain : `\\oteither{${plain}}{${inCommands}}`;
}

/** Escapes the texts of one document, and remembers the letters in them. */
export class TexText {
  private readonly letters = new Set<string>();
  /** The first character that pdfLaTeX cannot print. */
  private unprintable?: string;

  escape(text: string): string {
    return withoutCommands(text).replace(FOREIGN, (foreign) => this.spell(foreign));
  }

  private spell(foreign: string): string {
    const standIn = inTipa(foreign);
    if (standIn === undefined) this.unprintable ??= foreign;
    if (RARE.test(foreign) && !isCluster(foreign)) return `\\otsymbol{${foreign}}{${standIn ?? foreign}}`;
    for (const letter of foreign) if (letter > '~') this.letters.add(letter);
    return isCluster(foreign) ? `\\oteither{${foreign}}{${standIn ?? ''}}` : foreign;
  }

  /** Defines \otletters, which sets up fonts or commands for every letter escaped so far. */
  get preparation(): string {
    const letters = [...this.letters].map((letter) => {
      const standIn = isCluster(letter) ? undefined : inTipa(letter);
      return `\n  \\otletter{${letter}}{${standIn === letter ? '' : (standIn ?? '')}}%`;
    });
    return `\\def\\otletters{%${letters.join('')}\n}`;
  }

  /** Stops pdfLaTeX if there is something that it cannot print. */
  get guard(): string[] {
    if (this.unprintable === undefined) return [];
    const codes = [...this.unprintable].map(codePointOf).join(' ');
    const message = `pdfLaTeX cannot print ${codes}, so choose XeLaTeX (in Overleaf: Menu, then Compiler)`;
    return [`\\ifdefined\\Umathchar\\else\\errmessage{${message}}\\batchmode\\read-1 to\\otstop\\fi`];
  }
}

/** \otletter changes to a font for the IPA where the document's lacks a letter. For pdfLaTeX, it says how to print the letter. */
export const TEXT_MACROS = String.raw`\protected\def\otbomb{\raisebox{-.2em}{\scalebox{2}{$\bullet$}}\kern-.3em\raisebox{.6em}{\tiny$\ast$}}
\protected\def\otfrown{{\ooalign{$\bigcirc$\cr\hidewidth\raisebox{.75ex}{\tiny.\,.}\hidewidth\cr\hidewidth\scalebox{.5}{$\frown$}\hidewidth}}}
\ifdefined\Umathchar
  \def\otfont#1{\ifdefined\otfamily\else\IfFontExistsTF{#1}{\newfontfamily\otfamily{#1}[Ligatures={TeXOff,NoCommon}]}{}\fi}
  ${FONTS.map((font) => `\\otfont{${font}}`).join('')}
  \ifdefined\otsymbols\else\IfFontExistsTF{DejaVu Sans}{\newfontfamily\otsymbols{DejaVu Sans}}{}\fi
  \providecommand\otfamily{}\providecommand\otsymbols{}
  \def\otletter#1#2{\iffontchar\font${'`'}#1\else\otfamily\fi}
  \protected\def\otsymbol#1#2{{\iffontchar\font${'`'}#1\else\otsymbols\fi\iffontchar\font${'`'}#1#1\else#2\fi}}
  \def\oteither#1#2{#1}
\else
  \def\otletter#1#2{\if\relax\detokenize{#2}\relax\else\expandafter\def\csname u8:\detokenize{#1}\endcsname{#2}\fi}
  \def\otsymbol#1#2{#2}
  \def\oteither#1#2{#2}
\fi`;
