import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './editor';
import { endlessRun } from './suite';

const WITH_DEP = ['/pat/,NoCoda,Dep,Max', '-> pa,,,*', 'pat,*,,'];

/** Opens New Tableau, with the cursor at a column of its header. */
async function inNewHeader(editor, column) {
  await editor.command('OT Lab: New Tableau');
  await editor.selected('/pat/');
  await editor.page.locator('.codelens-decoration a').first().waitFor();
  await editor.goTo(6, column);
}

const toast = (editor, text) => editor.page.locator('.notification-toast', { hasText: text }).waitFor();

/** An edit keeps what the file means. */
export const EDITING_SUITE = {
  ...Object.fromEntries(
    [120, 0].map((pause) => [
      `edits: gives a name typed into a header its own column, with ${pause} ms between the keys`,
      async (editor) => {
        await inNewHeader(editor, 17);
        await editor.type(' | Dep⇥', pause);
        await editor.holds(...WITH_DEP);
        await editor.goTo(6, 11);
        await editor.type('Onset | ⏎ta⇥⇥⇥*⇥*', pause);
        await editor.holds('/pat/,Onset,NoCoda,Dep,Max', 'ta,,,*,*', '-> pa,,,,*', 'pat,,*,,');
        await editor.errors(0);
        await editor.picture(`new-column-${pause}`);
      },
    ]),
  ),

  async 'edits: gives it the column from a Tab in a row, from Format Document and from the fix'(editor) {
    const ways = [
      () => editor.type('⇥'),
      () => editor.command('Format Document'),
      () => editor.codeAction('Add 1 empty cell under Dep', 'Add 1 empty cell under Max'),
    ];
    for (const way of ways) {
      await inNewHeader(editor, 17);
      await editor.type(' | Dep');
      await editor.errors(2);
      await editor.goTo(8, 6);
      await way();
      await editor.holds(...WITH_DEP);
      await editor.reset();
    }
  },

  async 'edits: pastes marks over a selected cell, and nothing if they do not fit'(editor) {
    await inNewHeader(editor, 1);
    await editor.goTo(8, 13);
    await editor.type('⇥', 400);
    await editor.paste({ text: '1\n0\n1\n' });
    await toast(editor, 'Nothing was pasted');
    await editor.picture('paste-refused');
    await editor.holds('/pat/,NoCoda,Max', '-> pa,,*', 'pat,*,');
    await editor.paste({ text: '2\n1\n' });
    await editor.holds('/pat/,NoCoda,Max', '-> pa,,2', 'pat,*,1');
    await editor.page.keyboard.press('ControlOrMeta+End');
    await editor.paste({ text: 'patata\r\na\r\n' });
    await editor.shows('| -> pa  |        | 2   |\n| pat    | *      | 1   |\n| patata |        |     |');
    await editor.command('Notifications: Clear All Notifications');
  },

  async 'edits: pastes raised letters, and a sheet in place of the sample'(editor) {
    await inNewHeader(editor, 3);
    const html = readFileSync('test/fixtures/faults/raised-letters.html', 'utf8');
    await editor.paste({ text: '/kwa/\t*Cw\tMaxIO\n☞ kwa\t\t*\nkwa\t*!\t\n', html });
    await editor.holds('/kʷa/,*Cʷ,Max_{IO}', '☞ kwa,,*', 'kʷa,*!,');
    await editor.command('OT Lab: New Table of Paradigms');
    await editor.selected("'bread'");
    await editor.page.locator('.codelens-decoration a').first().waitFor();
    await editor.paste({ text: 'gloss\tsg\tpl\nbed\tbɛt\tbɛdən\nfoot\tvut\tvutən\n' });
    await editor.holds('gloss,sg,pl', 'bed,bɛt,bɛdən', 'foot,vut,vutən');
    await editor.picture('pasted-sheet');
  },

  async 'edits: makes a new file the kind that is typed in it, and proposes a plain name'(editor) {
    await editor.command('OT Lab: New Analysis from Sounds');
    await editor.selected('/xleb/');
    await editor.page.keyboard.press('ControlOrMeta+S');
    const name = editor.page.locator('.quick-input-box input');
    await until('the name', async () => /\/Untitled-\d+\.tableau$/.test(await name.inputValue()));
    await editor.page.keyboard.press('Escape');
    await editor.page.locator('.monaco-editor.focused').waitFor();
    await editor.page.keyboard.press('ControlOrMeta+A');
    await editor.type('segments: ipa⏎constraints: NoCoda, Max⏎⏎/tohu\\eng/ -> tohu⏎/b\\epsd/ -> b\\eps ', 40);
    await editor.shows('/tohuŋ/ -> tohu');
    await editor.shows('/bɛd/ -> bɛ');
    await editor.page.locator('.statusbar-item', { hasText: 'OT Data' }).waitFor();
    await editor.errors(0);
    await until('the old marks to go', async () => (await editor.text()).startsWith('segments: ipa\n'), 15);
    await editor.page.keyboard.press('ControlOrMeta+S');
    await until('the name', async () => (await name.inputValue()).endsWith('.otdata'));
    await editor.picture('typed-kind');
    await editor.page.keyboard.press('Escape');
  },

  async 'edits: leaves the cursor in a definition that it starts'(editor) {
    await editor.open(
      'start.tableau',
      'segments: ipa\n\n| /pat/ | Mine | Max |\n| -> pa | | * |\n| pat | *** | |\n',
    );
    await editor.goTo(3, 12);
    await editor.codeAction('Start a definition of Mine');
    await editor.page.locator('.statusbar-item', { hasText: 'Ln 2, Col 16' }).waitFor();
    await editor.type('C in coda');
    await editor.shows('define: Mine = C in coda');
  },

  async 'edits: follows a renamed hierarchy in the panel’s box'(editor) {
    const path = (name) => join(editor.folder, name);
    writeFileSync(path('a-first.hierarchy'), 'IdentOnset >> *Voice >> Ident\n');
    await editor.open('voicing.tableau');
    await editor.command('OT Lab: Show Winners');
    const box = (await editor.panel('Hierarchy')).locator('input[name=hierarchy]');
    await box.fill('a-first.hierarchy');
    await box.press('Enter');
    await editor.panel('explains 2 of 2');
    await editor.command('View: Focus First Editor Group');
    await editor.rename('a-first.hierarchy', 'a-second.hierarchy');
    assert.ok(existsSync(path('a-second.hierarchy')));
    await until('the box', async () => (await box.inputValue()) === 'a-second.hierarchy');
    await editor.panel('explains 2 of 2');
    await editor.picture('renamed-hierarchy');
  },

  async 'edits: leaves Enter to Vim in its Normal mode'(editor) {
    await editor.open('vim.tableau', '| /a/ | A |\n| -> x | |\n| y | * |\n');
    await editor.page.locator('.codelens-decoration a').first().waitFor();
    await editor.goTo(2, 11);
    await editor.vimMode('Normal');
    try {
      // With no Vim to take the key, VS Code's own Enter shows that ours has stood back.
      await editor.type('⏎', 400);
      await editor.shows('| -> x | |\n\n| y');
      await editor.type('⌫', 400);
      await editor.vimMode('Insert');
      await editor.type('⏎', 400);
      await editor.holds('/a/,A', '-> x,', ',', 'y,*');
    } finally {
      await editor.vimMode('Disabled');
    }
  },

  async 'edits: keeps a cancelled run cancelled through a reload, with its boxes'(editor) {
    await (await endlessRun(editor)).getByRole('button', { name: 'Cancel' }).click();
    await editor.panel('Cancelled', 'cancelled');
    await Promise.all([editor.page.waitForEvent('load'), editor.command('Developer: Reload Window')]);
    const panel = await editor.panel('Cancelled', 'cancelled');
    await panel.locator('select[name=learner]').waitFor();
    assert.equal(await panel.locator('progress').count(), 0);
    await editor.picture('cancelled');
  },
};
