import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { root, scratch } from '../support/files';
import { program } from '../support/programs';

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** Runs examples that need the worker bundle, the solver and the page's files, from the installed package alone. */
function expectWorking(project, bin = 'node_modules/.bin', modules = 'node_modules') {
  const otlab = (...args) => run(project, join(project, bin, 'otlab'), ...args);
  const example = (name) => join(project, modules, 'otlab/examples', name);
  expect(otlab('learn', example('gang-effect.tableau'), '--learner', 'hg', '--html', 'page.html')).toContain(
    'gang up',
  );
  expect(otlab('cophonologies', example('dutch.otdata'), '--method', 'per-word')).toContain('classes');
  expect(readdirSync(project)).toContain('page.html');
}

function emptyProject() {
  const project = join(scratch(), 'project');
  mkdirSync(project);
  run(project, 'npm', 'init', '--yes');
  return project;
}

/** A copy of the files that git would have, since packing builds anew and other tests are using dist/. */
function checkout() {
  const copy = scratch({}, 'otlab-checkout-');
  for (const path of run(root, 'git', 'ls-files', '--cached', '--others', '--exclude-standard')
    .trim()
    .split('\n'))
    cpSync(join(root, path), join(copy, path));
  return copy;
}

const isCheckout = program('git') && existsSync(join(root, '.git'));

test.skipIf(process.platform === 'win32' || !isCheckout)(
  'the package from npm pack works outside the checkout',
  () => {
    const [project, copy] = [emptyProject(), checkout()];
    symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'));
    run(copy, 'npm', 'pack', '--pack-destination', project);
    run(
      project,
      'npm',
      'install',
      '--offline',
      `./${readdirSync(project).find((name) => name.endsWith('.tgz'))}`,
    );
    expectWorking(project);
  },
);

// This one installs all the build tools again, so it needs the registry and runs in CI only.
test.runIf(process.env.OTLAB_NO_SKIP)(
  'the command that is installed globally from a git URL works outside the checkout',
  { timeout: 600_000 },
  () => {
    const [project, copy] = [emptyProject(), checkout()];
    run(copy, 'git', 'init');
    run(copy, 'git', 'add', '.');
    run(
      copy,
      'git',
      '-c',
      'user.name=test',
      '-c',
      'user.email=test@example.invalid',
      'commit',
      '--message',
      'Test',
    );
    run(project, 'npm', 'install', '--prefer-offline', '--global', '--prefix', project, `git+file://${copy}`);
    expectWorking(project, 'bin', 'lib/node_modules');
  },
);
