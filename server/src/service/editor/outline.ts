import type { Document } from '../../formats/document';
import { plural, type Token } from '../../formats/text';
import type { Named } from '../../formats/edits/mentions';

export interface OutlineItem extends Token {
  readonly kind: Named['kind'];
  readonly detail: string;
  readonly lastLine?: number;
}

const MOST_ITEMS = 5000;

export function outline(document: Document): OutlineItem[] {
  return items(document).slice(0, MOST_ITEMS);
}

function items(document: Document): OutlineItem[] {
  switch (document.kind) {
    case 'tableaux':
      return [
        ...document.constraints.map((name): OutlineItem => ({
          ...name,
          kind: 'constraint',
          detail: 'constraint',
        })),
        ...document.tables.map(({ input, rows, lastLine }): OutlineItem => {
          const winners = rows.filter(({ winner }) => winner).map(({ candidate }) => candidate.parse);
          return {
            ...input,
            kind: 'input',
            detail: winners.length > 0 ? `→ ${winners.join(', ')}` : plural(rows.length, 'row'),
            lastLine,
          };
        }),
      ];
    case 'words':
      return document.words.map(({ text, span, overt }) => ({
        text,
        span,
        kind: 'input',
        detail: overt ?? '',
      }));
    case 'paradigms':
      return document.rows.flatMap(({ label, gloss, cells }): OutlineItem[] => {
        const forms = cells.filter((cell) => typeof cell === 'object');
        const { span } = label ?? forms[0] ?? {};
        return span
          ? [{ text: gloss, span, kind: 'input', detail: forms.map(({ text }) => text).join(', ') }]
          : [];
      });
    case 'hierarchy':
      return document.strata.flatMap((stratum, depth) =>
        stratum.map(({ text, span }): OutlineItem => ({
          text,
          span,
          kind: 'constraint',
          detail: `stratum ${depth + 1}`,
        })),
      );
    case 'grammar':
      return document.statements.map((statement) => {
        const { text, span } =
          'name' in statement ? statement.name : { text: statement.kind, span: statement.span };
        return {
          text,
          span,
          kind: statement.kind === 'constraint' ? 'constraint' : 'definition',
          detail: statement.kind,
          lastLine: statement.lastLine,
        };
      });
  }
}
