import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import which from 'which';

const find = (name: string): string | null => which.sync(name, { nothrow: true });
const [vsix, examples, first] = ['otlab.vsix', 'examples', 'examples/conflict.tableau'].map((path) =>
  resolve(path),
);

function run(program: string, args: string[], env = process.env): boolean {
  // The editors' launchers on Windows are batch files, which need a shell.
  const shell = /\.(cmd|bat)$/i.test(program);
  const quote = (text: string): string => (shell ? `"${text}"` : text);
  return spawnSync(quote(program), args.map(quote), { stdio: 'inherit', shell, env }).status === 0;
}

function inDesktopEditor(): boolean {
  const editor = find('code') ?? find('codium');
  const hasScreen =
    process.platform !== 'linux' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
  return (
    editor !== null &&
    hasScreen &&
    run(editor, ['--new-window', `--extensionDevelopmentPath=${resolve('.')}`, examples, first])
  );
}

function inCodeServer(): boolean {
  const server = find('code-server');
  if (!server) return false;
  // Its launcher needs its own Node first on the path, and splits arguments at spaces, so these paths are relative.
  const env = { ...process.env, PATH: dirname(server) + delimiter + process.env.PATH };
  const folders = ['--user-data-dir', 'out/editor/data', '--extensions-dir', 'out/editor/extensions'];
  if (!run(server, [...folders, '--install-extension', 'otlab.vsix', '--force'], env)) return false;
  console.log(
    '\nOpen the address below in a browser. The password is in the config file that is named. Ctrl+C stops the editor.\n',
  );
  run(
    server,
    [...folders, '--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check', 'examples'],
    env,
  );
  return true;
}

function inTerminal(): void {
  mkdirSync('out', { recursive: true });
  const calls = [
    'check examples/conflict.tableau',
    'learn examples/voicing.tableau',
    'learn examples/pater.tableau --learner gla --versus calibrated --html out/pater.html',
    'eval examples/hebrew.otdata --html out/hebrew.html',
  ];
  for (const call of calls) {
    console.log(`\n$ otlab ${call}`);
    run(process.execPath, ['dist/cli.js', ...call.split(' ')]);
  }
  console.log(`\nNo editor was found. Open ${resolve('out/pater.html')} in a browser to watch the learners.`);
  console.log(`To get the extension, run “Extensions: Install from VSIX…” in VS Code and choose ${vsix}`);
}

if (!inDesktopEditor() && !inCodeServer()) inTerminal();
