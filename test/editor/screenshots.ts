/** Takes the pictures in media/screenshots, or in the folder given, from the real editor. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Editor } from './editor';

const SCENES = {
  async conflict(editor) {
    await editor.open('conflict.tableau');
    await editor.errors(2);
    await editor.goTo(15, 4);
    await editor.command('Show or Focus Hover');
    await editor.page.getByText('No ranking fits both').first().waitFor();
  },
  async learn(editor) {
    await editor.open('voicing.tableau');
    await editor.lens('Run a Learner');
    await editor.pick('cd', 'cd', null);
    await editor.panel('Converged');
  },
  async path(editor) {
    await editor.open('pater.tableau');
    await editor.lens('Run a Learner');
    await editor.pick('gla', 'gla', null);
    await (await editor.panel('Did not converge')).locator('select[name=versus]').selectOption('calibrated');
    await (await editor.panel('9 updates')).locator('h1').click();
    await editor.command('View: Toggle Editor Group Sizes');
  },
  async winners(editor) {
    await editor.open('dutch.otdata');
    await editor.shows('→');
    await editor.lens('Show Winners');
    await (await editor.panel('explains')).locator('.twisty').nth(4).click();
  },
  async cophonologies(editor) {
    await editor.open('dutch-heavy-final.otdata');
    await editor.lens('Find Co-phonologies');
    await editor.panel('3 classes');
  },
};

async function main([folder = 'media/screenshots', theme = 'Light Modern', ...only]) {
  mkdirSync(folder, { recursive: true });
  const settings = {
    'workbench.colorTheme': theme,
    'workbench.activityBar.location': 'hidden',
    'breadcrumbs.enabled': false,
    'workbench.statusBar.visible': false,
  };
  const editor = await Editor.inCodeServer({ settings, viewport: { width: 1360, height: 900 } });
  try {
    await editor.command('View: Toggle Primary Side Bar Visibility');
    for (const name of only.length > 0 ? only : Object.keys(SCENES)) {
      await SCENES[name](editor).catch((error) => (console.error(error), (process.exitCode = 1)));
      await sleep(1200);
      const { width, height } = editor.page.viewportSize();
      await editor.page.screenshot({
        path: join(folder, `${name}.png`),
        clip: { x: 0, y: 35, width, height: name === 'conflict' ? 440 : height - 35 },
      });
      await editor.reset();
    }
  } finally {
    await editor.close();
  }
}

void main(process.argv.slice(2));
