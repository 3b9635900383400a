export * from '../forms/links';
