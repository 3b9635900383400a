import assert from 'node:assert/strict';
import { cpSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './editor';

async function set(panel, name, value) {
  await panel.locator(`input[name=${name}]`).fill(value);
  await panel.locator(`input[name=${name}]`).press('Enter');
}

const button = (panel, name) => panel.getByRole('button', { name, exact: true });

/** The panel shows what is so, and leads on. */
export const PANEL_SUITE = {
  async 'lets an option go with its learner, and lists the end of a path by value'(editor) {
    await editor.open('pater.tableau');
    await editor.command('OT Lab: Analyse…');
    await editor.pick('Watch', 'Watch a Learner', null);
    const panel = await editor.panel('Converged after 9');
    await set(panel, 'promotion', '1.5 l/w');
    await editor.panel('promotion 1.5 l/w');
    await panel.locator('select[name=learner]').selectOption('demote-minimal');
    assert.match(await (await editor.panel('Settings: demote-minimal')).innerText('main'), /^Converged/);
    await panel.locator('select[name=learner]').selectOption('gla');
    await editor.panel('Settings: gla');
    assert.equal(await panel.locator('input[name=promotion]').inputValue(), '');
    const labels = await panel
      .locator('svg .label')
      .evaluateAll((all) =>
        all.sort((a, b) => a.getBBox().y - b.getBBox().y).map((each) => each.textContent),
      );
    assert.deepEqual(labels, (await panel.locator('.stratum').allInnerTexts()).join().match(/C\d/g));
    await set(panel, 'runs', '3');
    await editor.panel('0 of 3 runs');
    await panel.locator('select[name=learner]').selectOption('rcd');
    await editor.panel('This ranking fits');
  },

  async 'counts every quick click in Feed'(editor) {
    await editor.open('pater.tableau');
    await editor.command('OT Lab: Feed Rows by Hand');
    const panel = await editor.panel('after 0 updates');
    await button(panel, 'Feed').first().click({ clickCount: 3 });
    await until('three rows', async () => (await panel.locator('input[name=rows]').inputValue()) === '1 1 1');
  },

  async 'ties a learnt ranking to a new word list, and shows its winners'(editor) {
    await editor.command('OT Lab: New Word List');
    await editor.shows('kaˈta.ma');
    await editor.lens('Learn a Ranking');
    await button(await editor.panel('This ranking fits'), 'Save as a .hierarchy file').dblclick();
    const name = editor.page.locator('.quick-input-box input');
    await until('the dialog', async () => (await name.inputValue()).includes(editor.folder));
    await name.fill(join(editor.folder, 'mine.otdata'));
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await editor.panel('explains 3 of 3 words');
    await editor.shows('hierarchy: mine.hierarchy');
    await editor.saved('mine.hierarchy', 'reading:');
    assert.deepEqual(
      readdirSync(editor.folder).filter((each) => each.startsWith('mine')),
      ['mine.hierarchy', 'mine.otdata'],
    );
  },

  async 'follows the weights line once it is edited'(editor) {
    await editor.open('w.tableau', 'weights: A = 1\n\n| /x/ | freq | A |\n| a | 3 | |\n| b | 1 | * |\n');
    await editor.command('OT Lab: Analyse…');
    await editor.pick('Fit', 'Fit Frequencies', null);
    await button(await editor.panel('Fitted'), 'Adjust the weights').click();
    await editor.panel('not yet in the file');
    await editor.command('View: Focus First Editor Group');
    await editor.goTo(1, 15);
    await editor.type('⌫0');
    await editor.panel('0.500');
  },

  async 'follows a renamed file'(editor) {
    await editor.open('dutch.otdata');
    await editor.lens('Show Winners');
    await editor.panel('explains 15');
    // The Explorer draws only the rows in view, so the new name sorts beside the old one.
    await editor.rename('dutch.otdata', 'dutch2.otdata');
    await editor.panel('dutch2.otdata');
    await editor.rename('dutch2.otdata', 'dutch.otdata');
    await editor.panel('dutch.otdata');
  },

  async 'notices a linked folder that moves'(editor) {
    const path = (name) => join(editor.folder, name);
    cpSync(path('hierarchies'), path('ranks'), { recursive: true });
    await editor.open(
      'linked.otdata',
      readFileSync('examples/dutch.otdata', 'utf8').replace('hierarchies/', 'ranks/'),
    );
    await editor.shows('✓ 3');
    await editor.lens('Show Winners');
    await editor.panel('explains 15');
    renameSync(path('ranks'), path('gone'));
    await editor.panel('no such file', 'failed');
    await until('the scores to go', async () => !(await editor.text()).includes('✓ 3'));
    renameSync(path('gone'), path('ranks'));
    await editor.panel('explains 15');
    await editor.shows('✓ 3');
  },

  async 'draws a lattice for a typed input and a machine after it, and saves a picture on white'(editor) {
    await editor.open('grammars/devoicing.fsot');
    await editor.lens('Draw a Machine');
    const panel = await editor.panel('Save as DOT');
    await set(panel, 'input', 'rad');
    await editor.panel('The lattice of rad');
    await panel.locator('select[name=machine]').selectOption('Change');
    await until('the machine', async () => (await panel.innerText('figcaption')).startsWith('Change'));
    assert.equal(await panel.locator('input[name=input]').inputValue(), '');
    await panel.evaluate(() =>
      document.documentElement.style.setProperty('--vscode-editor-background', '#111'),
    );
    await button(panel, 'Save as SVG').dblclick();
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await editor.saved('grammars/change.svg', '</svg>');
    const svg = readFileSync(join(editor.folder, 'grammars/change.svg'), 'utf8');
    assert.match(svg, /<title>Change<\/title><rect fill="#fff"/);
    assert.deepEqual(new Set(svg.match(/#\w+|rgb|var\(/g)), new Set(['#000', '#fff']));
  },
};
