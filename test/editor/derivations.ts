import assert from 'node:assert/strict';

export const DERIVATIONS_SUITE = {
  async 'types two levels, learns their rankings, writes them in, and opens a level’s tableau'(editor) {
    await editor.open('levels.otdata', '');
    await editor.type(
      'segments: ipa⏎constraints: *V#, *C#, Max, Dep⏎level: stem⏎level: word⏎⏎/[pat]-ka/ -> [paka]⏎/[pa]-t/ -> [pat]⏎',
      30,
    );
    await editor.command('OT Lab: Learn a Ranking');
    await (await editor.panel('These rankings derive')).getByText('Write the levels into the file').click();
    await editor.shows('level: word = ');
    const panel = await editor.panel('derives 2 of 2');
    await panel.locator('summary').first().click();
    assert.match(await panel.locator('details[open]').innerText(), /stem: \/pat\/[^]*Max/);
  },

  async 'counts the tableau of a step, and flags a row that is two steps away'(editor) {
    await editor.open(
      'step.tableau',
      'segments: ipa\nderivation: serial\nranking: *k >> Max\n\nStep 1\n| /kak/ | *k | Max |\n| -> ka |\n| kak |\n| a |\n',
    );
    await editor.goTo(9, 3);
    await editor.codeAction('Make it a comment');
    await editor.shows('# | a |');
    await editor.command('Format Document');
    await editor.shows('| kak   | ** |');
  },
};
