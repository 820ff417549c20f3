import { onTestFinished } from 'vitest';

const real = process.platform;

/** Has `process.platform` name another system for the current test. Paths and programs stay this one's. */
export function pretendPlatform(platform: NodeJS.Platform) {
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => {
    Object.defineProperty(process, 'platform', { value: real });
  });
}
