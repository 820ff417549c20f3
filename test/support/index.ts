export { expect } from '@playwright/test';
export * from './bare-client';
export * from './desktop';
export * from './fixtures';
export * from './model';
export * from './sandbox';
export * from './sentinel';
export * from './until';
