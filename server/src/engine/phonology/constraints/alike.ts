export * from '../alike';
