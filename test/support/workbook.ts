import { strToU8, zipSync } from 'fflate';

const MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** The XML of some rows, whose cells are parted by bars. */
export function rowsOf(...rows) {
  const cell = (text, at) =>
    /^-?[\d.]+$/.test(text)
      ? `<c r="${at}"><v>${text}</v></c>`
      : `<c r="${at}" t="inlineStr"><is><t>${text}</t></is></c>`;
  const row = (text, r) =>
    text
      .split('|')
      .map((each, c) => each && cell(each, `${String.fromCharCode(65 + c)}${r + 1}`))
      .join('');
  return rows.map((text, r) => `<row r="${r + 1}">${row(text, r)}</row>`).join('');
}

/** An .xlsx file. A sheet has a name, its rows as XML, and perhaps a state and more XML before or after the rows. */
export const workbook = (...sheets) => workbookWith({}, ...sheets);

/** The same with further parts, such as its styles. */
export function workbookWith(more, ...sheets) {
  const each = (write) => sheets.map((sheet, i) => write(sheet, i + 1)).join('');
  const parts = {
    ...more,
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>${each(({ name = 'S', state = 'visible' }, n) => `<sheet name="${name}" sheetId="${n}" state="${state}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, n) => `<Relationship Id="r${n}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${n}.xml"/>`)}</Relationships>`,
    ...Object.fromEntries(
      sheets.map(({ rows, before = '', after = '' }, i) => [
        `xl/worksheets/sheet${i + 1}.xml`,
        `<worksheet ${MAIN}>${before}<sheetData>${rows}</sheetData>${after}</worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])), {
    level: 1,
  });
}
