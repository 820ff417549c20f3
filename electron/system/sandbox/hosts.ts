const loopback = /^(?:127\.0\.0\.1|localhost):(\d+)$/;

/** A URL's entry in a list of hosts. One on this machine always has its port, or it would open every local service. */
export function hostOf(url: string): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const { host, hostname, port, protocol } = new URL(url);
  const withPort = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  if (hostname.includes('*')) return undefined;
  return loopback.test(withPort) ? withPort : host;
}

export function allowsHost(hosts: string[], hostname: string, port: number): boolean {
  return hosts.some((entry) => {
    const [, name = '', only] = /^(.*?)(?::(\d+))?$/.exec(entry) ?? [];
    const isNamed = name.startsWith('*.') ? hostname.endsWith(name.slice(1)) : hostname === name;
    return isNamed && (only === undefined || Number(only) === port);
  });
}

export const localServices = (hosts: string[]): { host: string; port: number }[] =>
  hosts.flatMap((host) => (loopback.test(host) ? [{ host, port: Number(host.split(':')[1]) }] : []));
