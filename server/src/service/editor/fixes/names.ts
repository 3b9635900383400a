/** The fixes of a constraint's name that is not known. */
import type { Document } from '../../../formats/document';
import { mentionAt, referencesTo } from '../../../formats/edits/mentions';
import { renameEdits } from '../../../formats/edits/rename';
import { settingEdit } from '../../../formats/edits/settings';
import type { Finding, Fix } from '../../../formats/finding';
import { droppedFrom, readChains, writeChains } from '../../../formats/notation/names';

/** Extends each respelling to all the places of the name. A name that stands only in the ranking line can also be removed. */
export function fixesOfName(document: Document, { span, fixes = [] }: Finding): readonly Fix[] {
  const name = mentionAt(document, { line: span.line, character: span.start });
  if (!name) return fixes;
  const places = referencesTo(document, name);
  if (places.length === 1) return [...fixes, ...unranking(document, name.text, span.line)];
  return fixes.map((fix) => {
    const [edit, ...more] = 'edits' in fix ? fix.edits : [];
    const isRespelling =
      more.length === 0 &&
      edit?.span.line === span.line &&
      edit.span.end === span.end &&
      !/["|]|>>/.test(edit.text);
    return isRespelling ? { ...fix, edits: renameEdits(document, name, edit.text) } : fix;
  });
}

function unranking(document: Document, name: string, line: number): Fix[] {
  const { ranking } = document.settings;
  if (ranking?.key.span.line !== line || /\s/.test(name)) return [];
  const chains = readChains(ranking.value, []).map((chain) =>
    chain.map((names) => names.map(({ text }) => text)),
  );
  const edit = settingEdit(document, 'ranking', writeChains(droppedFrom(chains, name)));
  return [{ title: `Remove ${name} from the ranking`, edits: [edit] }];
}
