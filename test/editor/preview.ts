import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { until } from './editor';

export const PREVIEW_SUITE = {
  async 'previews each key, goes to the source, moves the hand, and saves a Word file'(editor) {
    await editor.open(
      'sheet.tableau',
      '\n| /bed/ | *Voice | Ident |\n| a. -> bet | | * |\n| b. bed | * | |\n',
    );
    await editor.page.locator('.editor-actions [aria-label^="Open Preview"]').click();
    const preview = await editor.panel('bet');
    await editor.goTo(1);
    await editor.type('(4) Devoicing');
    await editor.panel('(4)\u2003Devoicing');
    assert.equal(await preview.locator('.fault').count(), 0);

    await preview.locator('tbody tr', { hasText: 'bet' }).locator('td').last().click();
    await editor.page.getByText('Ln 3, Col 1').waitFor();
    await preview.locator('tbody tr').last().locator('.slot').last().click();
    await editor.shows('b. -> bed');
    await until('the hand to move', async () => /☞\s+bed/.test(await preview.locator('.page').innerText()));

    await preview.getByRole('button', { name: 'Save as Word…' }).click();
    await editor.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    const path = join(editor.folder, 'sheet.docx');
    await until('the Word file', () => existsSync(path));
    assert.equal(readFileSync(path).toString('latin1', 0, 4), 'PK\x03\x04');
  },

  async 'previews a winner that has no row, and an exercise that withholds its answers'(editor) {
    await editor.open(
      'exercise.tableau',
      'segments: ipa\nranking: NoCoda >> Max\n\n(1) /pat/ → [pat]\n| /pat/ | NoCoda | Max |\n| -> pat |\n',
    );
    await editor.page.locator('.editor-actions [aria-label^="Open Preview"]').click();
    const preview = await editor.panel('the form that you gave as the winner loses');
    const page = () => preview.locator('.page').innerText();
    assert.match(await page(), /☹\s+pat[^]*☞\s+pa\b[^]*Ranking: NoCoda ≫ Max/);

    await preview.getByLabel('Leave blank').selectOption('winner,ranking');
    await editor.panel('leaves out the text that tells the winner: line 4');
    assert.doesNotMatch(await page(), /[☞☹→≫]/);
    assert.match(await page(), /Ranking: _+/);
  },
};
