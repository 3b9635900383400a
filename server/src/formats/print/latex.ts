import type { GraphView, PaperItem, PrintedTableau } from '../../protocol';
import { labelRuns, detourOf } from '../pictures/diagram';
import type { Printing } from './document';
import { gridOf, PAGE_ROWS, type GridCell, type Rule } from './grid';
import { citationOf, labelsOf } from './labels';
import { EM_SPACE, legible, proseRuns, type Run } from './runs';

const ESCAPES: Record<string, string | undefined> = {
  '\\': '\\textbackslash{}',
  '^': '\\textasciicircum{}',
  '~': '\\textasciitilde{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '"': '\\textquotedbl{}',
};

/** What stands in for a sign that no font has. */
const DRAWN: Record<string, string | undefined> = {
  '☞': '$\\rightarrow$',
  '☹': '$\\frown$',
  '💣': '\\otbomb',
  '∅': '$\\emptyset$',
  '≫': '$\\gg$',
};

/** Characters that a font for the IPA may lack, as none does the minus. XeTeX would leave them out. */
const RARE = /(?!−)[\p{Script=Greek}\u2190-\u2BFF\u{1F000}-\u{1FAFF}](?!\p{M})/gu;

function escape(text: string): string {
  return legible(text)
    .replace(/[\\^~<>|"&%$#_{}]/g, (character) => ESCAPES[character] ?? `\\${character}`)
    .replace(/ (?= )/g, '\\ ')
    .replaceAll(EM_SPACE, '\\quad{}')
    .replace(/-(?=-)/g, '-{}')
    .replace(RARE, (character) => `\\otsymbol{${character}}{${DRAWN[character] ?? character}}`);
}

const STYLES = { caps: 'textsc', sub: 'textsubscript', sup: 'textsuperscript', italic: 'textit' };

function spell(runs: readonly Run[]): string {
  return runs
    .map(({ text, style, slot }) => {
      if (slot) return `\\makebox[${slot.toFixed(1)}em][l]{${escape(text)}}`;
      return style ? `\\${STYLES[style]}{${escape(text)}}` : escape(text);
    })
    .join('');
}

const packagesFor = (items: readonly PaperItem[]): string[] => [
  '\\usepackage{fontspec}',
  '\\usepackage[table]{xcolor}',
  '\\usepackage{arydshln}',
  '\\usepackage{adjustbox}',
  ...(items.some(({ kind }) => kind === 'graph') ? ['\\usepackage{tikz}'] : []),
];

const FONTS = ['Charis SIL', 'Doulos SIL', 'Libertinus Serif', 'DejaVu Serif']
  .map((font) => `\\IfFontExistsTF{${font}}{\\otfont{${font}}}{%\n`)
  .join('');

const PAGE = String.raw`\usepackage[margin=2cm]{geometry}
\newcommand{\otfont}[1]{\setmainfont{#1}[Ligatures={TeXOff,NoCommon}]}
${FONTS}\otfont{Times New Roman}}}}}
\setlength{\parindent}{0pt}`;

const MACROS = String.raw`\ifdefined\otsymbol\else
\IfFontExistsTF{DejaVu Sans}{\newfontfamily\otsymbols{DejaVu Sans}}{\let\otsymbols\relax}
\protected\def\otsymbol#1#2{{\iffontchar\font${'`'}#1\else\otsymbols\fi\iffontchar\font${'`'}#1#1\else#2\fi}}
\protected\def\otbomb{\raisebox{-.2em}{\scalebox{2}{$\bullet$}}\kern-.3em\raisebox{.6em}{\tiny$\ast$}}
\def\otcitedas#1{\expandafter\def\csname @currentlabel\endcsname{#1}}
\fi`;

const RULES: Record<Rule, string> = { solid: '|', dashed: ':', double: '||' };

function tableau(item: PrintedTableau, label: string): string {
  const { head, body, rules } = gridOf(item);
  const cell = ({ runs, isShaded, isTurned }: GridCell): string =>
    isTurned
      ? `\\rotatebox{90}{${spell(runs)}\\ }`
      : `${isShaded ? '\\cellcolor{black!15}' : ''}${spell(runs)}`;
  // The braces keep a row that starts with [ or * from being read as part of the line break above it.
  const row = (cells: readonly GridCell[]): string => `{}${cells.map(cell).join(' & ')} \\\\ \\hline`;
  // A tabular cannot break, so a long one comes in parts.
  const parts = Array.from({ length: Math.ceil(body.length / PAGE_ROWS) || 1 }, (_, part) =>
    [
      '\\begin{adjustbox}{max width=\\linewidth}',
      `\\begin{tabular}{${rules.map((rule) => RULES[rule]).reduce((spec, rule, c) => `${spec}${c > 1 ? 'c' : 'l'}${rule}`)}}`,
      '\\hline',
      `${head.map(row).join('\n')}\\hline`,
      ...body.slice(part * PAGE_ROWS, (part + 1) * PAGE_ROWS).map(row),
      '\\end{tabular}',
      '\\end{adjustbox}',
    ].join('\n'),
  );
  return [
    '\\begin{flushleft}\\renewcommand{\\arraystretch}{1.25}',
    `\\otcitedas{${escape(citationOf(item))}}\\leavevmode\\label{${label}}%`,
    ...(item.caption ? [`${spell(proseRuns(item.caption))}\\par\\nopagebreak\\smallskip`] : []),
    parts.join('\n\\par\\smallskip\n'),
    '\\end{flushleft}',
  ].join('\n');
}

function tikz({ title, nodes, edges }: GraphView, label: string): string {
  const at = ({ x, y }: { x: number; y: number }): string => `(${x.toFixed(1)},${y.toFixed(1)})`;
  return [
    '\\begin{flushleft}',
    `\\otcitedas{${escape(title)}}\\leavevmode\\label{${label}}%`,
    '\\begin{adjustbox}{max width=\\linewidth, max totalheight=0.9\\textheight}',
    '\\begin{tikzpicture}[x=0.85pt, y=-0.7pt, rounded corners]',
    ...nodes.map((node, n) => `\\node (n${n}) at ${at(node)} {\\strut{}${spell(labelRuns(node))}};`),
    ...edges.map((edge) => {
      const stops = [`(n${edge.from}.south)`, ...detourOf(edge).map(at), `(n${edge.to}.north)`];
      return `\\draw${edge.dashed ? '[dashed]' : ''} ${stops.join(' -- ')};`;
    }),
    '\\end{tikzpicture}',
    '\\end{adjustbox}',
    '\\end{flushleft}',
  ].join('\n');
}

function typeset(item: PaperItem, label = ''): string {
  switch (item.kind) {
    case 'tableau':
      return tableau(item, label);
    case 'graph':
      return tikz(item, label);
    case 'paragraph':
      return `{\\smallskip\\raggedright ${spell(proseRuns(item))}\\par}`;
    case 'definition':
      return `{\\smallskip\\raggedright\\hangindent=2em ${spell(proseRuns(item))}\\par}`;
  }
}

export function writeLatex({ items, stem, isFragment }: Printing): string {
  const labels = labelsOf(items, stem);
  const content = items.map((item, i) => typeset(item, labels[i])).join('\n\n');
  const packages = packagesFor(items);
  const parts = isFragment
    ? [
        '% To \\input in a document for XeLaTeX or LuaLaTeX, whose font has the IPA and whose preamble has:',
        ...packages.map((line) => `%   ${line}`),
        MACROS,
        `\n${content}`,
      ]
    : [
        '% Compile with XeLaTeX or LuaLaTeX.',
        '\\documentclass[11pt]{article}',
        ...packages,
        PAGE,
        MACROS,
        '\\begin{document}',
        `\n${content}\n`,
        '\\end{document}',
      ];
  return `${parts.join('\n')}\n`;
}
