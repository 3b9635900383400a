export * from '../features/changes';
