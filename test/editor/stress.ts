import assert from 'node:assert/strict';

export const STRESS_SUITE = {
  async 'types stress words as they are printed, takes the weights that work, and sees their footings'(
    editor,
  ) {
    await editor.open('latin.otdata', '');
    await editor.type('secondary: unmarked⏎⏎ro\\acutesa⏎do\\acuteminus⏎ma\\stressgister⏎', 40);
    await editor.shows('ma.ˈgis.ter');
    await editor.errors(2);
    await editor.goTo(5, 2);
    await editor.codeAction('Use “closed syllables are heavy”');
    await editor.errors(0);
    await editor.shows('LHH');
    await editor.command('OT Lab: Show the Ranking Arguments');
    const panel = await editor.panel('Where they differ');
    assert.match(await panel.locator('body').innerText(), /\(ˈro\.sa\)/);
  },

  async 'calls a word whose stress no constraint sees a tie, until its marks are taken out'(editor) {
    const top = 'segments: ipa\nranking: NoCoda >> Max\n';
    await editor.open(
      'unseen.otdata',
      `${top}/hopuk/ -> [ˈho.pu]\n/bálàk/ -> [bálà]\n/arum/ -> [aru] follow\n`,
    );
    await editor.shows('=  → ho.pu');
    await editor.command('OT Lab: Show Winners');
    await editor.panel('explains 2 of 3 words. 1 word only ties');
    await editor.command('View: Focus First Editor Group');
    await editor.goTo(3, 15);
    await editor.codeAction('Remove all marks of stress, tone and feet');
    await editor.shows('✓  → ho.pu');
  },
};
