/** xterm's `windowsPty`. Without it, making the terminal taller loses rows. `release` is such as `10.0.22631`. */
export const windowsPtyOf = (platform: string, release: string): { backend?: 'conpty'; buildNumber?: number } =>
  platform === 'win32' ? { backend: 'conpty', buildNumber: Number(release.split('.')[2]) } : {};
