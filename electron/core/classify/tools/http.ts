import { byProgram, type Call } from '../call';
import { FETCHED, isLoopback, REPLY, UNKNOWN } from '../text';

const fileNameIn = (url: string): string => url.split(/[?#]/)[0]?.split('/').at(-1) || 'index.html';
const staysHere = (urls: string[]): boolean => urls.length > 0 && urls.every(isLoopback);

/** Saves a response in each of `files`, where `-` is stdout, and returns what is printed. */
export function save(call: Call, files: string[], urls: string[] = []): string {
  const response = staysHere(urls) ? REPLY : FETCHED;
  call.flag('network');
  for (const file of files) if (file !== '-') call.write(file, response);
  return files.length === 0 || files.includes('-') || files.includes('/dev/stdout') ? response : UNKNOWN;
}

const deletingPath = /[/_.](do)?(delete|destroy|purge|wipe|flush)(_\w+)?\/?(\?|$)/i;
const deletingMutation = /\bmutation\b[^{]{0,200}\{\s{0,40}\w{0,40}(delete|destroy|purge)/i;

/** Flags a request that deletes something on another host, by its method, its path or its GraphQL. */
export function judgeRequest(call: Call, method: string, urls: string[]): void {
  if (staysHere(urls) || /^(get|head|options)$/i.test(method)) return;
  const deletes =
    /^delete$/i.test(method) ||
    urls.some((url) => deletingPath.test(url.slice(0, 2000))) ||
    call.args.some((arg) => deletingMutation.test(arg));
  if (deletes) call.flag('deleteData');
}

function curl(call: Call): string {
  const options = call.options(`-o -d -H -X -u -A -b -c -D -e -F -T -w -x -m -K -r -C -E --output --output-dir --data
    --data-raw --data-binary --data-urlencode --header --request --user --write-out --json --form --max-time --retry
    --retry-delay --connect-timeout --cookie --cacert --proto --unix-socket --url`);
  const urls = [...options.operands, ...options.values('--url')];
  const named = options.has('-O --remote-name --remote-name-all') ? urls.map(fileNameIn) : [];
  for (const file of options.values('-c -D')) if (file !== '-') call.write(file);
  const sendsBody = options.has('-d -F --data --data-raw --data-binary --json --form');
  judgeRequest(call, options.value('-X --request') ?? (sendsBody ? 'post' : 'get'), urls);
  return save(call.in(options.value('--output-dir')), [...options.values('-o --output'), ...named], urls);
}

function wget(call: Call): string {
  const options = call.options('-O -P -o -T -t -U -i -e --output-document --directory-prefix --header --method');
  const urls = options.operands;
  const file = options.value('-O --output-document');
  const named = urls.length > 0 ? urls.map(fileNameIn) : [UNKNOWN];
  const files = options.has('--spider') ? [] : file === undefined ? named : [file];
  judgeRequest(call, options.value('--method') ?? 'get', urls);
  return save(call.in(options.value('-P --directory-prefix')), files, urls);
}

function httpie(call: Call): string {
  const options = call.options('-o -a -A -X -H --output --auth --auth-type --session');
  const [first = '', second = ''] = options.operands;
  const hasMethod = /^(get|head|post|put|patch|delete|options)$/i.test(first);
  const urls = [hasMethod ? second : first];
  judgeRequest(call, hasMethod ? first : (options.value('-X') ?? 'get'), urls);
  const files = options.values('-o --output');
  return save(call, files.length === 0 && options.has('-d --download') ? [UNKNOWN] : files, urls);
}

export const httpTools = byProgram({
  curl,
  'wget wget2': wget,
  'http https xh xhs curlie': httpie,
  'invoke-restmethod invoke-webrequest irm iwr': (call) => {
    const method = call.args[call.args.findIndex((arg) => /^-me/i.test(arg)) + 1] ?? '';
    const urls = call.args.filter((arg) => arg.includes('://'));
    if (/^delete$/i.test(method)) judgeRequest(call, method, urls);
  },
});
