import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './editor';

const visible = (editor, text) => editor.page.getByText(text).first().waitFor();

export async function endlessRun(editor) {
  await editor.open('pater.tableau');
  await editor.lens('Run a Learner');
  await editor.pick('gla', 'gla', null);
  const panel = await editor.panel('Did not converge');
  await panel.locator('input[name=maxData]').fill('9000000000');
  await panel.locator('input[name=maxData]').press('Enter');
  await panel.locator('progress[value]').waitFor();
  return panel;
}

/** What a user does in the installed extension. Each starts with no editor open. */
export const SUITE = {
  async 'sees the planted conflict, fixes it, learns from the code action and writes the ranking'(editor) {
    await editor.open('conflict.tableau');
    await editor.errors(2);
    await editor.goTo(15, 3);
    await editor.codeAction('Make di the winner');
    await editor.errors(0);
    await editor.codeAction('Learn a Ranking');
    const panel = await editor.panel('This ranking fits');
    await panel.getByRole('button', { name: 'Write as the ranking line' }).click();
    await editor.shows('ranking: IdentOnset >> *Voice >> Ident');
  },

  async 'runs a learner from the palette, walks its path by keyboard, saves the chart and survives a reload'(
    editor,
  ) {
    await editor.open('pater.tableau');
    await editor.command('OT Lab: Run a Learner…');
    await editor.pick('calibrated', 'calibrated', null);
    const panel = await editor.panel('Converged after 9 updates');
    assert.equal(await panel.locator('polyline.trace').count(), 5);
    await panel.locator('.player input').press('ArrowLeft');
    await editor.panel('Update 8');
    await panel.getByRole('button', { name: 'Save as SVG' }).click();

    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await editor.saved('learning-path.svg', '>C5</tspan></text>');
    await editor.command('Developer: Reload Window');
    await until('the old page to go', () => panel.isDetached());
    await (await editor.panel('Update 8')).locator('select[name=versus]').selectOption('gla');
    assert.equal(await (await editor.panel('Did not converge')).locator('polyline.trace').count(), 10);
  },

  async 'shows the Dutch winners inline and in the panel, and follows an unsaved hierarchy'(editor) {
    await editor.open('dutch.otdata');
    await editor.shows('✓ 3  → (L2 L) (L1 L)');
    await editor.command('OT Lab: Show Winners');
    const panel = await editor.panel('explains 15 of 24 words');
    await panel.locator('.twisty').nth(4).press('Enter');
    assert.match(await panel.locator('table.tableau').innerText(), /\(L2 L\) \(L L1\)[^]*\*!/);
    await panel.locator('.word .link:not(.twisty)').nth(2).click();
    await visible(editor, 'Ln 7, Col 1');
    await editor.open('hierarchies/dutch-a.hierarchy');
    await editor.page.keyboard.press('ControlOrMeta+A');
    await editor.page.keyboard.insertText('parse, footbin, iambic, main-right');
    await editor.panel('leaves out wsp');
    await editor.open('dutch.otdata');
    await editor.shows('✗ 0  → (L L2) (L L1)');
  },

  async 'takes the Dutch words from a raw list to a decision tree and files'(editor) {
    const raw = readFileSync('examples/dutch.otdata', 'utf8').split('\n').slice(4).join('\n');
    await editor.open('raw.otdata', raw);
    await editor.errors(5);
    await editor.goTo(5);
    await editor.codeAction('Count gie as heavy');
    await editor.shows('gie1H');
    await editor.errors(4);
    await editor.goTo(1);
    await editor.codeAction('co-phonologies');
    const panel = await editor.panel('3 classes');
    assert.match(await panel.locator('svg').textContent(), /yes.*≫.*\?.*class 1/);
    await panel.getByRole('button', { name: 'Write the classes as files' }).click();
    await editor.saved('raw-class-1.otdata', 'hierarchy: raw-class-1.hierarchy');
    await editor.saved('raw-class-3.hierarchy', 'reading: any-order');
    await editor.shows('✓ 3');
  },

  async 'tabs through cells, adds a row and a constraint, and turns pasted cells into a table'(editor) {
    const { keyboard } = editor.page;
    await editor.open('typing.tableau', '|/a/|A|B|\n|-> x|||\n');
    await editor.lens('Learn a Ranking').then(() => editor.panel('This ranking fits'));
    await editor.open('typing.tableau');
    await editor.goTo(2, 3);
    const tabTo = async (place) => (await keyboard.press('Tab'), visible(editor, place));
    await tabTo('Ln 2, Col 7');
    await tabTo('Ln 2, Col 8');
    await keyboard.type('*');
    await tabTo('Ln 3, Col 3');
    await keyboard.type('y');
    await editor.command('OT Lab: Add a Constraint');
    await visible(editor, 'Its name');
    await editor.page.locator('.quick-input-box input').fill('<script>');
    await keyboard.press('Enter');
    await editor.shows(
      '| /a/  | A | B | <script> |\n| -> x |   | * |          |\n| y    |   |   |          |',
    );
    await editor.panel('No ranking fits');
    await editor.page.evaluate(() => navigator.clipboard.writeText('/b/\tA\t<script>\n☞ b\t\t*\nc\t*!\t'));
    await keyboard.press('ControlOrMeta+A');
    await keyboard.press('ControlOrMeta+V');
    await editor.shows('| ☞ b |    | *        |');
    assert.deepEqual(await (await editor.panel('This ranking fits')).locator('.stratum').allInnerTexts(), [
      'A',
      '<script>',
    ]);
  },

  async 'checks another program’s file in place, imports a workbook, and copies for Word'(editor) {
    await editor.open('old.txt', '\t\t\tA\tB\nx\ty\t1\t1\t1\n\tz\t\t1\t\n');
    await editor.command('OT Lab: Treat as Tableau');
    await editor.errors(1);
    copyFileSync('test/fixtures/three-sheets.xlsx', join(editor.folder, 'book.xlsx'));
    await editor.open('book.xlsx');
    await editor.command('OT Lab: Import…');
    await editor.page.locator('.quick-input-widget input[placeholder^="Which sheet"]').press('Enter');
    await editor.saved('book.tableau', '-> ɹæt');
    await editor.shows('*VoicedCoda');
    await editor.command('OT Lab: Export or Copy for Word…');
    await (await editor.panel('Copy for Word')).getByRole('button', { name: 'Copy for Word' }).click();
    await editor.panel('Copied');
    assert.match(
      await editor.page.evaluate(async () =>
        (await (await navigator.clipboard.read())[0].getType('text/html')).text(),
      ),
      /<table[^]*☞ <\/span>ɹæt/,
    );
  },

  async 'says how a file was read, above a result and at the top of an import'(editor) {
    await editor.open(
      'open.tableau',
      '| /a/ | A | B |\n| –> x | | * |\n| y | * | |\n\n| /b/ | A | B |\n| x | * | |\n',
    );
    await editor.lens('Learn a Ranking');
    const panel = await editor.panel('How the file was read (1)');
    await panel.getByRole('button', { name: '/b/ has no winner' }).click();
    await editor.page.locator('.active-line-number', { hasText: /^5$/ }).waitFor();
    copyFileSync('test/fixtures/faults/merged-counts.xlsx', join(editor.folder, 'merged.xlsx'));
    await editor.open('merged.xlsx');
    await editor.command('OT Lab: Import…');
    await editor.saved('merged.tableau', '# merged.xlsx:4: The cells E4:E5 are merged.');
    await editor.focused('merged.tableau');
  },

  async 'fits weights from the variation diagnostic, moves one, and shows probabilities inline'(editor) {
    await editor.open('variation.tableau');
    await editor.goTo(4, 4);
    await editor.codeAction('with maxent');
    await (
      await editor.panel('Fitted to the optimum')
    )
      .getByRole('button', { name: 'Adjust the weights' })
      .click();
    const panel = await editor.panel('0.710');
    await panel.locator('.sliders input').first().press('End');
    await until('the tableau to follow', async () =>
      (await panel.locator('table.tableau').first().innerText()).includes('−10'),
    );
    await (
      await editor.panel('H is the harmony')
    )
      .getByRole('button', { name: 'Write as the weights line' })
      .click();
    await editor.shows('p 0.000  H −10');
  },

  async 'writes weights into a file that no ranking fits, which clears its errors'(editor) {
    await editor.open('weighed.tableau', readFileSync('examples/gang-effect.tableau', 'utf8'));
    await editor.errors(3);
    await editor.goTo(8, 3);
    await editor.codeAction('Find weights');
    await (await editor.panel('gang up')).getByRole('button', { name: 'Write as the weights line' }).click();
    await editor.shows('weights: Ident = 3');
    await editor.errors(0);
  },

  async 'feeds rows by hand, with undo'(editor) {
    await editor.open('pater.tableau');
    await editor.command('OT Lab: Feed Rows by Hand');
    await (
      await editor.panel('after 0 updates')
    )
      .getByRole('button', { name: 'Feed', exact: true })
      .first()
      .click();
    await (await editor.panel('after 1 update.')).getByRole('button', { name: 'Undo' }).click();
    await editor.panel('after 0 updates');
  },

  async 'mends a tableau from its grammar, and describes a definition'(editor) {
    await editor.open('forgotten-candidate.tableau');
    await editor.errors(2);
    await editor.goTo(8, 7);
    await editor.codeAction('Add a row for (ta)(kA)');
    await editor.shows('| (ta)(kA)');
    await editor.open('grammars/syllables.fsot');
    await editor.goTo(4, 8);
    await editor.command('Show or Focus Hover');
    await visible(editor, '2 states, 3 arcs, 3 strings');
  },

  async 'cancels a run, and marks the old result as out of date'(editor) {
    const panel = await endlessRun(editor);
    await editor.page.locator('.notification-toast').getByRole('button', { name: 'Cancel' }).click();
    await editor.panel('out of date', 'cancelled');
    assert.equal(await panel.locator('main.outdated').count(), 1);
  },

  async 'recovers when the server restarts, and the file changes, during a run'(editor) {
    const panel = await endlessRun(editor);
    await editor.command('OT Lab: Restart the Language Server');
    await panel.locator('progress[value]').waitFor({ state: 'detached' });
    await panel.locator('progress[value]').waitFor();

    writeFileSync(join(editor.folder, 'pater.tableau'), '| | A | B |\n| r | W | L |\n| s | e | e |\n');
    await editor.panel('Converged after 1 update');
    await editor.page.locator('.squiggly-warning').waitFor();
    copyFileSync('examples/pater.tableau', join(editor.folder, 'pater.tableau'));
  },

  async 'opens an example beside the walkthrough, ticks its step, and resets it'(editor) {
    await editor.command('Welcome: Open Walkthrough...');
    await editor.pick('OT Lab', 'Getting Started with OT Lab', null);
    const step = editor.page.locator('.getting-started-step', { hasText: 'See what is wrong' });
    await step.click();
    await editor.page.getByRole('button', { name: 'Open the conflict' }).click();
    await editor.page.locator('.squiggly-error').first().waitFor();
    await step.locator('.complete').waitFor();
    await editor.saved('OT Lab examples/conflict.tableau', '/di/');
    await editor.page.locator('.editor-instance .view-line').first().click();
    await editor.type('mine');
    await editor.shows('mine');
    await editor.command('OT Lab: Reset This Example');
    await until('the example as it was', async () => !(await editor.text()).includes('mine'));
  },
};

/** In the web build, with the workspace untrusted. Its files are then reached through the editor. */
export const WEB_SUITE = {
  async 'finds a conflict and solves a linear programme in web workers'(editor) {
    await visible(editor, 'Restricted Mode');
    await editor.open('gang-effect.tableau');
    await editor.errors(3);
    await editor.goTo(8, 3);
    await editor.codeAction('Find weights');
    await editor.panel('gang up');
  },

  async 'reads a hierarchy in a virtual file system, and spreads runs over workers'(editor) {
    await editor.command('OT Lab: Open an Example…');
    await editor.pick('hebrew', 'hebrew.otdata', null);
    await editor.shows('✓ 3  → (L H1)');
    await editor.lens('Run a Learner');
    await editor.pick('rip-gla', 'rip-gla', null);
    const runs = (await editor.panel('Did not converge')).locator('input[name=runs]');
    await runs.fill('30');
    await runs.press('Enter');
    await editor.panel('0 of 30 runs converged');
  },
};
