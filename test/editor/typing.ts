import assert from 'node:assert/strict';
import { FROM_EXCEL, FROM_WORD } from '../support/clipboard';

const ROWS = '⇥-> ta⇥⇥*⇥tal⇥**x⌫⇥*⇥va⇥*⇥⇤⇥***';

/** Real keys, with suggestions on. */
export const TYPING_SUITE = {
  async 'takes a newcomer from New File to a checked tableau of their own, and on to its winners'(editor) {
    await editor.command('Create: New File...');
    await editor.pick('Tableau', 'New Tableau', null);
    await editor.selected('/pat/');
    await editor.type('/bed/⇥*Voice⇥Ident⇥-> bet⇥⇥*⇥bed⇥*⇥⇥pet⇥⇥**');
    await editor.holds('/bed/,*Voice,Ident', '-> bet,,*', 'bed,*,', 'pet,,**');
    await editor.lens('Learn a Ranking');
    await (
      await editor.panel('This ranking fits')
    )
      .getByRole('button', { name: 'Write as the ranking line' })
      .dblclick();
    await editor.panel('explains 1 of 1 tableau');
    assert.equal((await editor.text()).match(/ranking: \*Voice >> Ident/g).length, 1);
    assert.equal(await editor.page.locator('.notification-toast').count(), 0);
  },

  ...Object.fromEntries(
    [250, 40, 0].map((pause) => [
      `keeps every key in its cell, with ${pause} ms between them`,
      async (editor) => {
        await editor.open(
          `speed-${pause}.tableau`,
          '| /pat/ | IdentOnset | Max |\n| -> pa | | * |\n| pat | * | |\n',
        );
        await editor.page.locator('.codelens-decoration a').first().waitFor();
        await editor.page.keyboard.press('ControlOrMeta+End');
        await editor.page.keyboard.press('ArrowUp');
        await editor.type(`⇥⇥⏎⏎| /pa/⇥Ident⇥Ma⇥${ROWS}`, pause);
        await editor.holds(
          '/pat/,IdentOnset,Max',
          '-> pa,,*',
          'pat,*,',
          '/pa/,Ident,Ma',
          '-> ta,,*',
          'tal,**,*',
          'va,*,***',
        );
      },
    ]),
  ),

  async 'takes a suggestion only when it is chosen, and a snippet only by its whole name'(editor) {
    await editor.open('suggest.tableau', '| /a/ | IdentOnset |\n| -> a | |\n\n');
    await editor.lens('Learn a Ranking').then(() => editor.panel('fits'));
    await editor.open('suggest.tableau');
    await editor.page.keyboard.press('ControlOrMeta+End');
    await editor.type('| /b/ | Ide');
    await editor.page.locator('.suggest-widget.visible', { hasText: 'IdentOnset' }).waitFor();
    await editor.page.keyboard.press('ArrowDown');
    await editor.type('⏎ |⏎⏎tableau⇥');
    await editor.shows('| /b/ | IdentOnset |\n\n| /input/ | Markedness');
  },

  async 'pastes from Excel and Word, and rows into a table'(editor) {
    await editor.open('pasted.tableau', '');
    await editor.page.locator('.codelens-decoration a').first().waitFor();
    await editor.paste(FROM_EXCEL);
    await editor.shows('| ☞ pa');
    await editor.paste(FROM_WORD);
    await editor.shows('# (3) Coda deletion');
    const pat = ['/pat/,*Coda,Max', '☞ pa,,*', 'pat,*!,'];
    await editor.goTo(4, 20);
    await editor.type('⇥', 400);
    await editor.paste({ text: 'p\t*\t*\na\t\t**\n' });
    await editor.holds(...pat, 'p,*,*', 'a,,**', ...pat);
    await editor.goTo(3, 5);
    await editor.paste({ text: 'at\t*\t*' });
    await editor.holds(...pat.slice(0, 2), 'at,*,*', pat[2], 'p,*,*', 'a,,**', ...pat);
  },

  async 'mends a wrong winner, renames a candidate and moves a column'(editor) {
    await editor.open('wrong.tableau', 'ranking: A >> B\n\n| /x/ | A | B |\n| -> a | * | |\n| b | | * |\n');
    await editor.errors(1);
    await editor.goTo(4, 6);
    await editor.codeAction('Make b the winner');
    await editor.errors(0);
    await editor.goTo(4, 3);
    await editor.page.keyboard.press('F2');
    await editor.page.locator('.rename-input:focus').waitFor();
    await editor.type('long⏎');
    await editor.shows('| long | * |   |');
    await editor.goTo(4, 10);
    await editor.command('OT Lab: Move the Column Right');
    await editor.holds('/x/,B,A', 'long,,*', '-> b,*,');
  },
};
