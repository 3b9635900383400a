export * from './math/linear';
