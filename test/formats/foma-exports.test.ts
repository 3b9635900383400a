/** The files that the panel saves load in foma, and map inputs as our own look-up does. */
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { actionsIn } from '../../server/src/protocol';
import { scratch } from '../support/files';
import { program } from '../support/programs';
import { answer } from '../support/service';

const foma = program('foma');

test.skipIf(!foma).each([
  ['att', 'read att'],
  ['foma', 'source'],
])('a saved .%s file', async (ending, load) => {
  const files = {
    'g.fsot':
      'define C p | t;\ngen [C | a | 0:"<" C 0:">"]*;\nstructure "<" | ">";\nconstraint NoFinalC counts C ["<" C ">"]* .#.;\nconstraint Max counts "<";',
    'g.hierarchy': 'NoFinalC >> Max',
  };
  const { report } = await answer('compile', files, { hierarchy: 'g.hierarchy', input: 'patt' });
  const { name, text } = actionsIn(report.blocks)
    .flatMap((action) => action.files)
    .find((file) => file.name.endsWith(ending));
  const commands = [`${load} ${name}`, 'down pata', 'down pat', 'down patt'];
  const printed = execFileSync(foma, ['-q', ...commands.flatMap((each) => ['-e', each]), '-s'], {
    cwd: scratch({ [name]: text }),
    encoding: 'utf8',
  });
  // Only the final consonants are deleted.
  expect(printed.trim().split('\n').slice(-3)).toEqual(['pata', 'pa<t>', 'pa<t><t>']);
  expect(report.blocks.map((block) => block.text)).toContain('patt → pa<t><t>');
});
