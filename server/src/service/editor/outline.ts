import type { Document } from '../../formats/document';
import { plural, type Token } from '../../formats/text';
import type { Referent } from '../../formats/edits/mentions';

export interface OutlineItem extends Token {
  readonly kind: Referent['kind'];
  readonly detail: string;
  readonly lastLine?: number;
}

const MOST_ITEMS = 5000;

export function outline(document: Document): OutlineItem[] {
  return items(document).slice(0, MOST_ITEMS);
}

function item({ text, span }: Token, kind: Referent['kind'], detail: string, lastLine?: number): OutlineItem {
  return { text, span, kind, detail, lastLine };
}

function items(document: Document): OutlineItem[] {
  switch (document.kind) {
    case 'tableaux':
      return [
        ...document.constraints.map((name) => item(name, 'constraint', 'constraint')),
        ...document.tables.map(({ input, rows, lastLine }): OutlineItem => {
          const winners = rows.filter(({ winner }) => winner).map(({ candidate }) => candidate.parse);
          const detail = winners.length > 0 ? `→ ${winners.join(', ')}` : plural(rows.length, 'row');
          return item(input, 'input', detail, lastLine);
        }),
      ];
    case 'words':
      return document.words.map((word) => item(word, 'input', word.overt ?? ''));
    case 'paradigms':
      return document.rows.flatMap(({ label, gloss, cells }): OutlineItem[] => {
        const forms = cells.filter((cell) => typeof cell === 'object');
        const { span } = label ?? forms[0] ?? {};
        return span ? [item({ text: gloss, span }, 'input', forms.map(({ text }) => text).join(', '))] : [];
      });
    case 'hierarchy':
      return document.strata.flatMap((stratum, depth) =>
        stratum.map((name) => item(name, 'constraint', `stratum ${depth + 1}`)),
      );
    case 'grammar':
      return document.statements.map((statement) => {
        const { kind, span, lastLine } = statement;
        const name = 'name' in statement ? statement.name : { text: kind, span };
        return item(name, kind === 'constraint' ? kind : 'definition', kind, lastLine);
      });
  }
}
