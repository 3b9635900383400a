import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { downloadAndUnzipVSCode, runVSCodeCommand } from '@vscode/test-electron';
import { _electron, chromium, errors } from 'playwright-core';
import which from 'which';

const find = (...names) => names.map((name) => name && which.sync(name, { nothrow: true })).find(Boolean);
export const codeServer = find(process.env.CODE_SERVER, 'code-server');
export const browserPath = find(process.env.CHROMIUM, 'chromium', 'chromium-browser', 'google-chrome');

const OLDEST_VERSION = JSON.parse(readFileSync('package.json', 'utf8')).engines.vscode.slice(1);

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'workbench.colorTheme': 'Default Light Modern',
  'files.simpleDialog.enable': true,
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'files.hotExit': 'off',
  'git.enabled': false,
  'editor.minimap.enabled': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
};

/** Keys that set what the Vim extension would, which cannot be installed here. */
const VIM_KEYS = { Normal: 'F6', Insert: 'F7', Disabled: 'F9' };
const KEYBINDINGS = Object.entries(VIM_KEYS).map(([mode, key]) => ({
  key: `ctrl+shift+${key}`,
  command: 'runCommands',
  args: {
    commands: [
      { command: '_setContext', args: ['vim.active', mode !== 'Disabled'] },
      { command: '_setContext', args: ['vim.mode', mode] },
    ],
  },
}));

/** Whether a step of Playwright's ends before its timeout. Any other error is thrown. */
const isInTime = (step) =>
  step.then(
    () => true,
    (error) => (error instanceof errors.TimeoutError ? false : Promise.reject(error)),
  );

/** Polls until `read` gives something truthy. */
export async function until(what, read, seconds = 60) {
  for (const end = Date.now() + 1000 * seconds; Date.now() < end; await sleep(100)) {
    const value = await read();
    if (value) return value;
  }
  throw new errors.TimeoutError(`Gave up waiting for ${what}.`);
}

/** A temporary folder with the editor's settings and a copy of the examples. It has no space, for code-server's sake. */
export function profile(settings = {}) {
  const home = mkdtempSync(join(tmpdir(), 'otlab-editor-'));
  const folder = join(home, 'examples');
  cpSync('examples', folder, { recursive: true });
  mkdirSync(join(home, 'data/User'), { recursive: true });
  writeFileSync(join(home, 'data/User/settings.json'), JSON.stringify({ ...SETTINGS, ...settings }));
  writeFileSync(join(home, 'data/User/keybindings.json'), JSON.stringify(KEYBINDINGS));
  return {
    home,
    folder,
    args: ['--user-data-dir', join(home, 'data'), '--extensions-dir', join(home, 'extensions')],
  };
}

/** code-server on the loopback address with a .vsix installed. */
export async function serve({ home, args }, { vsix = 'otlab.vsix', trusted = true } = {}) {
  const env = {
    ...process.env,
    PATH: dirname(codeServer) + delimiter + process.env.PATH,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    EXTENSIONS_GALLERY: '{}',
  };
  for (const name of ['PORT', 'VSCODE_IPC_HOOK_CLI', 'NODE_OPTIONS']) delete env[name];
  cpSync(vsix, join(home, 'otlab.vsix'));
  execFileSync(codeServer, [...args, '--install-extension', join(home, 'otlab.vsix')], {
    env,
    stdio: 'pipe',
  });
  const flags = [
    '--bind-addr',
    '127.0.0.1:0',
    '--auth',
    'none',
    '--disable-telemetry',
    '--disable-update-check',
    '--disable-proxy',
    ...(trusted ? ['--disable-workspace-trust'] : []),
  ];
  const server = spawn(codeServer, [...args, ...flags], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let log = '';
  server.stdout.on('data', (chunk) => (log += chunk));
  const stop = async () => {
    process.kill(-server.pid, 'SIGKILL');
    await once(server, 'exit');
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  const host = await until(
    'code-server',
    () => /listening on http:\/\/(127\.0\.0\.1:\d+)/.exec(log)?.[1],
  ).catch(async (error) => {
    await stop();
    throw error;
  });
  return { host, stop };
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: browserPath,
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  });
}

/** Drives a VS Code window as a user would, by its keys and buttons. */
export class Editor {
  constructor(page, folder, close) {
    Object.assign(this, { page, folder, close });
    page.setDefaultTimeout(45_000);
  }

  static async inCodeServer({ settings, viewport = { width: 1500, height: 950 }, ...options } = {}) {
    const made = profile(settings);
    const { host, stop } = await serve(made, options);
    try {
      const browser = await launchBrowser();
      const context = await browser.newContext({
        viewport,
        permissions: ['clipboard-read', 'clipboard-write'],
      });
      const page = await context.newPage();
      await page.goto(`http://${host}/?folder=${encodeURIComponent(made.folder)}`);
      await page.locator('.explorer-folders-view .monaco-list-row').first().waitFor({ timeout: 90_000 });
      // Some of VS Code's own commands fail until it has set up what follows the restored window.
      await until('the end of the start', () =>
        page.evaluate("performance.getEntriesByName('code/didCreateWorkbenchContributions/3').length > 0"),
      );
      return new Editor(page, made.folder, () => browser.close().finally(stop));
    } catch (error) {
      await stop();
      throw error;
    }
  }

  /** Desktop VS Code, which @vscode/test-electron downloads. Nothing if it cannot be had. */
  static async onDesktop(settings) {
    if (process.platform === 'linux' && !process.env.DISPLAY) return undefined;
    const executablePath = await downloadAndUnzipVSCode({ version: OLDEST_VERSION, timeout: 10_000 }).catch(
      () => undefined,
    );
    if (!executablePath) return undefined;
    const { home, folder, args } = profile({
      'window.dialogStyle': 'custom',
      ...settings,
    });
    await runVSCodeCommand([...args, '--install-extension', 'otlab.vsix'], { version: OLDEST_VERSION });
    const app = await _electron.launch({
      executablePath,
      args: [...args, '--disable-workspace-trust', '--skip-welcome', '--skip-release-notes', folder],
    });
    return new Editor(await app.firstWindow(), folder, () =>
      app.close().finally(() => rmSync(home, { recursive: true, force: true })),
    );
  }

  /**
   * Opens the quick input, types, and clicks a row. It starts again until that works, for two reasons. An editor that
   * is still opening takes the focus, which closes the input at any step. And VS Code builds the list on opening, so
   * an entry that comes later shows only in a new one.
   */
  async choose(typed, row, opener = 'F1') {
    const patience = { timeout: 2500 };
    await until(`an entry for ${typed}`, async () => {
      if (opener) await this.page.keyboard.press(opener);
      const isTaken =
        (await isInTime(this.page.locator('.quick-input-box input').fill(typed, patience))) &&
        (await isInTime(row(this.page.locator('.quick-input-list .label-name')).first().click(patience)));
      if (!isTaken && opener) await this.page.keyboard.press('Escape');
      return isTaken;
    });
    // Left over a tab, the pointer would raise a tooltip that hides the lenses.
    await this.page.mouse.move(0, 0);
  }

  pick(typed, label, opener) {
    return this.choose(typed, (rows) => rows.getByText(label, { exact: true }), opener);
  }

  command(title) {
    return this.pick(`>${title}`, title);
  }

  async open(name, text) {
    if (text !== undefined) writeFileSync(join(this.folder, name), text);
    const base = name.split('/').at(-1);
    await this.pick(join(this.folder, name), base);
    await this.focused(base);
  }

  /** Waits until a file takes keys. Its tab shows before the text has loaded, and keys pressed in between are lost. */
  async focused(name) {
    const ready = name.endsWith('.xlsx')
      ? `.tab.active[data-resource-name="${name}"]`
      : `.monaco-editor.focused[data-uri$="/${name}"]`;
    await this.page.locator(`.editor-group-container.active ${ready}`).waitFor();
  }

  /** Waits until a new file takes keys. VS Code shows its text before it has the focus and the selection. */
  async selected(text) {
    await this.shows(text);
    await this.page.locator('.monaco-editor.focused[data-uri^="untitled:"] .selected-text').first().waitFor();
  }

  async goTo(line, column = 1) {
    await this.choose(`:${line}:${column}`, (rows) => rows.getByText(`line ${line}`));
    // Until the box has gone, it takes the next key.
    await this.page.locator('.quick-input-widget').waitFor({ state: 'hidden' });
  }

  /** Presses each key in turn, by default at a typist's speed. ⇥ is Tab, ⇤ Shift+Tab, ⌫ Backspace and ⏎ Enter. */
  async type(keys, pause = 90) {
    const { keyboard } = this.page;
    for (const key of keys) {
      const named = { '⇥': 'Tab', '⇤': 'Shift+Tab', '⌫': 'Backspace', '⏎': 'Enter' }[key];
      await (named ? keyboard.press(named) : keyboard.type(key));
      await sleep(pause);
    }
  }

  /** Waits until the tables on screen hold just these rows, whose cells are parted by commas. */
  async holds(...rows) {
    const cells = async () =>
      (await this.text())
        .split('\n')
        .filter((line) => /^\|(?!-+\|)/.test(line))
        .map((line) =>
          line
            .split('|')
            .slice(1, -1)
            .map((cell) => cell.trim())
            .join(),
        );
    await until('the rows', async () => (await cells()).join('\n') === rows.join('\n'), 15).catch(async () =>
      assert.deepEqual(await cells(), rows),
    );
  }

  async paste({ text, html }) {
    await this.page.evaluate(
      (parts) =>
        navigator.clipboard.write([
          new ClipboardItem(
            Object.fromEntries(parts.map(([type, data]) => [type, new Blob([data], { type })])),
          ),
        ]),
      [['text/plain', text], ...(html ? [['text/html', html]] : [])],
    );
    await this.page.keyboard.press('ControlOrMeta+V');
  }

  /** The text on screen in the first editor, inline hints included. */
  async text() {
    const lines = await this.page
      .locator('.editor-instance .view-lines')
      .first()
      .locator('.view-line')
      .evaluateAll((all) => all.map((line) => [parseInt(line.style.top), line.textContent]));
    return lines
      .sort((a, b) => a[0] - b[0])
      .map(([, text]) => text.replaceAll('\u00a0', ' '))
      .join('\n');
  }

  shows(text) {
    return until(`the editor to show ${text}`, async () => (await this.text()).includes(text));
  }

  saved(name, text) {
    const path = join(this.folder, name);
    return until(
      `${name} to hold ${text}`,
      () => existsSync(path) && readFileSync(path, 'utf8').includes(text),
    );
  }

  errors(count) {
    return until(
      `${count} errors`,
      async () =>
        (await this.page.locator('.editor-instance').first().locator('.squiggly-error').count()) === count,
    );
  }

  /** Takes a code action, and asserts that none with the other title is on offer. */
  async codeAction(title, absent) {
    const row = this.page.locator('.action-widget .monaco-list-row', { hasText: title }).first();
    await until(`the code action ${title}`, async () => {
      await this.page.keyboard.press('ControlOrMeta+.');
      const offered = await isInTime(row.waitFor({ timeout: 2000 }));
      if (!offered) await this.page.keyboard.press('Escape');
      return offered;
    });
    if (absent) assert.equal(await this.page.locator('.action-widget').getByText(absent).count(), 0);
    const box = await row.boundingBox();
    await this.page.mouse.move(box.x + 30, box.y + box.height / 2, { steps: 3 });
    await row.click();
  }

  lens(title) {
    return this.page.locator('.codelens-decoration a', { hasText: title }).first().click();
  }

  /** The panel's frame, once it shows this text and is up to date. */
  panel(text, state = 'current') {
    return until(`the panel to show ${text}`, async () => {
      for (const frame of this.page.frames()) {
        const shown = await frame
          .evaluate((wanted) => document.querySelector(`.status.${wanted}`) && document.body.innerText, state)
          .catch(() => null);
        if (shown?.includes(text)) return frame;
      }
      return undefined;
    });
  }

  /** Renames a file in the Explorer. */
  async rename(name, newName) {
    const explorer = this.page.locator('.explorer-folders-view');
    await explorer.locator('.monaco-list-row', { hasText: name }).click();
    await this.page.keyboard.press('F2');
    await explorer.locator('input').fill(newName);
    await explorer.locator('input').press('Enter');
    await until('the file to be renamed', () => existsSync(join(this.folder, newName)));
  }

  async vimMode(mode) {
    await this.page.keyboard.press(`Control+Shift+${VIM_KEYS[mode]}`);
    // The commands that set it show nothing to wait for.
    await sleep(500);
  }

  /** Keeps a picture of the window in `out`, for a person to look at. */
  picture(name) {
    return this.page.screenshot({ path: `out/${name}.png`, animations: 'disabled' });
  }

  /** Closes every editor and throws their edits away. */
  async reset() {
    await this.page.keyboard.press('Escape');
    await this.command('View: Close All Editors');
    const discard = this.page.locator('.monaco-dialog-box .monaco-button', { hasText: "Don't Save" });
    await until('the editors to close', async () => {
      if (await discard.isVisible()) await isInTime(discard.click({ timeout: 2000 }));
      return (await this.page.locator('.tabs-container .tab').count()) === 0;
    });
  }

  async theme(name) {
    await this.command('Preferences: Color Theme');
    await this.pick(name, name, null);
  }
}
