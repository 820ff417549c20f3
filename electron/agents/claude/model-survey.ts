import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Events } from '@core/engine/types';
import type { Env } from '../../system/environment';
import { claudeConfigFolder } from '../place';
import { takeOption } from './arguments';
import { givenSettings, savedSettings } from './user-settings';

const builtInAgents = ['Explore', 'Plan', 'general-purpose'];
const maxDefinitions = 200;

/** Each agent type in a folder of definitions, and whether it leaves its model open. `inherit` is a choice too. */
async function definitionsIn(folder: string): Promise<[name: string, isOpen: boolean][]> {
  const files = await readdir(folder, { recursive: true }).catch(() => []);
  const texts = files
    .filter((file) => file.endsWith('.md'))
    .slice(0, maxDefinitions)
    .map((file) => readFile(join(folder, file), 'utf8').catch(() => ''));
  return (await Promise.all(texts)).flatMap((text) => {
    const frontMatter = text.split(/^\uFEFF?---\s*$/m, 2)[1] ?? '';
    const name = /^name:[ \t"']*([^\s"']+)/m.exec(frontMatter)?.[1];
    return name ? [[name, !/^model:/m.test(frontMatter)]] : [];
  });
}

/** What the user's own configuration says about models. Plugins' agent types are not read, and so never routed. */
export async function surveyModels(cwd: string, env: Env, args: string[]): Promise<Events['models.surveyed']> {
  const settings = { ...savedSettings(cwd, env), ...givenSettings(takeOption(args, ['--settings']).value, cwd) };
  const variables: Env = { ...env, ...Object(settings.env) };
  const folders = [join(claudeConfigFolder(env), 'agents'), join(cwd, '.claude/agents')];
  const defined = (await Promise.all(folders.map(definitionsIn))).flat();
  const types = new Map([...builtInAgents.map((name) => [name, true] as const), ...defined]);
  return {
    ownModel: variables.ANTHROPIC_MODEL ?? (typeof settings.model === 'string' ? settings.model : 'default'),
    routableAgents: variables.CLAUDE_CODE_SUBAGENT_MODEL ? [] : [...types.keys()].filter((name) => types.get(name)),
  };
}
