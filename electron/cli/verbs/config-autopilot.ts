import { plain } from '@core/settings/fields';
import { pickRun, projectHere, type Verb } from '../context';

export const addAutopilotVerb: Verb = (program, cli) => {
  const get = (key: string, project?: string) => cli.callSettings('settings.get', { key, project });

  /** Where this project has a value of its own, changing the one for all projects would do nothing here. */
  async function set(key: string, value: string, here: string): Promise<void> {
    const project = (await get(key, here)) === (await get(key)) ? undefined : here;
    await cli.callSettings('settings.set', { key, value, project });
    if ((await get(key, here)) !== (await get(key)) && !project)
      await cli.callSettings('settings.set', { key, value, project: here });
  }

  program
    .command('autopilot')
    .description('show Autopilot, set its threshold, turn it on or off, or pause it in one run')
    .argument('[value...]', 'a threshold such as 60% or 150k, or on, off, pause or resume')
    .action(async (words: string[]) => {
      const value = plain(words.join(' '));
      if (value === 'pause' || value === 'resume') {
        await cli.call('autopilot.pause', { runId: await pickRun(program, cli), paused: value === 'pause' });
        return cli.print(
          value === 'pause' ? 'Autopilot is paused in this run.' : 'Autopilot is no longer paused in this run.',
        );
      }
      const here = await projectHere(cli);
      if (value)
        await set(value === 'on' || value === 'off' ? 'autopilot.enabled' : 'autopilot.threshold', value, here);
      const isOn = (await get('autopilot.enabled', here)) === 'true';
      cli.print(`Autopilot is ${isOn ? 'on' : 'off'}. Its threshold is ${await get('autopilot.threshold', here)}.`);
    });
};
