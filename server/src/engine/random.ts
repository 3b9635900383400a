export * from './math/random';
