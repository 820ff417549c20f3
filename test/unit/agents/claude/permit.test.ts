import { classify } from '@core/classify';
import { expect, test } from 'vitest';
import { hookHosts, openRoutes, withoutProxy } from '../../../../electron/agents/claude/routes';
import { disallowedIn, mayMatch, shellPatterns } from '../../../../electron/agents/claude/shell-rules';
import { toolCall } from '../../../../electron/agents/claude/tools';
import { placeOf } from '../../../../electron/agents/place';

const url = 'http://127.0.0.1:4000';

function matches(rule, command) {
  const call = toolCall('a', 'Bash', { command }, '/app');
  return mayMatch(shellPatterns([rule]), { ...call, classification: classify(call.action, placeOf('/app', {}, '/s')) });
}

test.each([
  ['Bash(git push *)', 'cd a && git push', true],
  ['Bash(git push:*)', 'timeout 5 git "push" origin', true],
  ['Bash(git * main)', 'git push origin main', true],
  ['Bash(./a.sh)', './a.sh', true],
  ['Bash', 'ls', true],
  ['Bash(git push *)', 'git pushd', false],
  ['Bash(npm test)', 'npm test --watch', false],
  ['Read(./a)', 'cat ./a', false],
])('the rule %s on %s: %s', (rule, command, expected) => {
  expect(matches(rule, command)).toBe(expected);
});

test('rules on the command line count too', () => {
  const args = ['--disallowedTools', 'Bash(git push *),Edit', 'Bash(rm *)', '--model', 'opus'];
  expect(disallowedIn(args)).toEqual(['Bash(git push *)', 'Edit', 'Bash(rm *)']);
});

test('the list of hook URLs is added to, and never begun', () => {
  const routes = (layers) => openRoutes({}, { url, layers, env: {}, otherHosts: [] });
  expect(routes([{}]).allowedHttpHookUrls).toBeUndefined();
  expect(routes([{ allowedHttpHookUrls: [] }]).allowedHttpHookUrls).toEqual([`${url}/hook`]);
  expect(routes([]).sandbox).toEqual({ network: { allowedDomains: ['127.0.0.1:4000'] } });
});

test("only Sentinel's port is taken from a proxy", () => {
  expect(withoutProxy('h:1', {})).toEqual({});
  expect(withoutProxy('h:1', { http_proxy: 'p', NO_PROXY: '*' })).toEqual({});
  expect(withoutProxy('h:1', { HTTP_PROXY: 'p', NO_PROXY: '.corp' })).toEqual({
    NO_PROXY: '.corp,h:1',
    no_proxy: '.corp,h:1',
  });
});

test("the hosts of the user's own hooks are found", () => {
  const hooks = { Stop: [{ hooks: [{ type: 'command' }, { url: 'http://localhost:9000/stop' }] }, 'broken'] };
  expect(hookHosts([{ hooks }, {}])).toEqual(['localhost:9000']);
});
