import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import ts from 'typescript-eslint';

const platform = ['node:*', 'vscode', 'vscode-languageserver', 'vscode-languageserver/*', 'workerpool'];
const message = 'Imports run one way: see docs/architecture.md.';
const rooms = (...names) => names.flatMap((name) => [`**/${name}/*`]);
const forbid = (files, group) => ({
  files: [files],
  rules: {
    'no-restricted-imports': ['error', { patterns: [{ group, message }] }],
  },
});

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test'] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    files: ['{client,server}/src/**/*.{ts,tsx}', 'scripts/**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/switch-exhaustiveness-check': [
        'error',
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  forbid('server/src/engine/**', [
    ...platform,
    ...rooms('formats', 'service', 'host', 'lsp', 'cli'),
    '**/protocol',
  ]),
  forbid('server/src/formats/**', [...platform, ...rooms('service', 'host', 'lsp', 'cli')]),
  forbid('server/src/service/**', [...platform, ...rooms('host', 'lsp', 'cli')]),
  forbid('server/src/host/**', rooms('lsp', 'cli')),
  {
    files: ['client/src/**'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: 'server/src/(?!(protocol|formats/(text|paths|tableau/typing))$)', message }] },
      ],
    },
  },
);
