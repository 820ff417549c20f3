import { t } from '@core/view';
import { type Contribution, load, type Section, sections } from '../../shell/slots';
import { raiseIntent } from '../../state/intents';
import { sectionLooks } from './sections';

const opening = (section: Section) => ({
  label: t('Control Room: {{section}}', { section: sectionLooks[section].name() }),
  icon: sectionLooks[section].icon,
  run: () => raiseIntent(`panel:${section}`),
});

export const contribution: Contribution = {
  overview: [
    { order: 0, Component: load(() => import('./overview'), 'Objective') },
    { order: 20, Component: load(() => import('./overview'), 'Usage') },
  ],
  runPage: [{ order: 10, Component: load(() => import('./overview'), 'Objective') }],
  runPageAside: [{ order: 10, Component: load(() => import('./overview'), 'Usage') }],
  actions: ({ runId }) => (runId ? sections.map(opening) : []),
};
