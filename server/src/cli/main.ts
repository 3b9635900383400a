#!/usr/bin/env node
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Argument, Command, CommanderError, Option } from 'commander';
import { version } from '../../../package.json';
import { Refusal } from '../engine/refusal';
import { FAMILIES, writeFamily, type Family } from '../formats/writers/families';
import { ANALYSES } from '../service/analyses';
import { describeOptions } from '../service/options';
import { execute, type Flags } from './execute';

const program = new Command('otlab')
  .description('Optimality Theory: check tableaux, learn grammars, find winners.')
  .version(version)
  .exitOverride();

for (const analysis of ANALYSES) {
  const command = program
    .command(analysis.id)
    .description(analysis.summary)
    .argument(analysis.defaultsToStress ? '[file]' : '<file>');
  if (analysis.writes) command.option('-o, --output <file>', 'write the result to a file');
  for (const { flag, description, type, enum: choices, default: preset, file } of describeOptions(analysis)) {
    const value =
      type === 'boolean'
        ? ''
        : ` <${file ? 'file' : type === 'string' ? 'name' : 'n'}${type === 'array' ? '...' : ''}>`;
    const notes = `${choices ? `: ${choices.join(', ')}` : ''}${preset === undefined ? '' : ` (default: ${preset})`}`;
    command.addOption(new Option(flag + value, description + notes));
  }
  command
    .option('--json', 'print one JSON object')
    .option('--html <file>', 'also write the result as a self-contained page')
    .option('--encoding <name>', 'the encoding of files without a byte-order mark (default: utf-8)')
    .option('--jobs <n>', 'how many cores to use (default: all)')
    .action((file: string | undefined, flags: Flags) => execute(analysis, file, flags));
}

program
  .command('generate')
  .description('print the diagonal or Pater’s tableau for any number of constraints')
  .addArgument(new Argument('<family>').choices(Object.keys(FAMILIES)))
  .argument('<n>')
  .action((family: Family, size: string) => void process.stdout.write(writeFamily(family, size)));

program
  .command('lsp')
  .description('run the language server, for other editors')
  .option('--stdio', 'talk over standard input and output (the default)')
  .allowUnknownOption()
  .allowExcessArguments()
  .action(async () => {
    process.argv.push('--stdio');
    await import(pathToFileURL(join(__dirname, 'server.js')).href);
  });

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof Refusal) console.error(error.message);
  else if (!(error instanceof CommanderError)) console.error(error);
  process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : 2;
});
