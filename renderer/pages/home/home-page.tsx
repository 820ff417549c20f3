import { inboxRoute, parseRoute, t } from '@core/view';
import { ArrowLeft } from 'lucide-react';
import { useRef } from 'react';
import { homeSections } from '../../shell/contributions';
import { Isolated } from '../../shell/slot';
import { useIntent } from '../../state/intents';
import { goTo, showTerminal, useRoute } from '../../state/route';
import { IconButton } from '../../ui/button';
import { useHomeKeys } from './keys';
import { Sidebar } from './sidebar';
import styles from './home.module.css';

const goBack = () => (navigation.canGoBack ? history.back() : goTo(inboxRoute));

export function HomePage() {
  const wanted = useRoute();
  const route = homeSections.has(wanted.section) ? wanted : inboxRoute;
  const section = homeSections.get(route.section);
  const sidebar = useRef<HTMLElement>(null);
  useHomeKeys(sidebar);
  useIntent((intent) => {
    const next = parseRoute(intent);
    if (next) goTo(next);
    // The Control Room is beside the run's terminal.
    else if (intent.startsWith('panel') && route.runId) showTerminal(route.runId, intent);
  });

  return (
    <div className={styles.home} data-full-width={section?.fullWidth}>
      {section?.fullWidth ? (
        <div className={styles.back}>
          <IconButton icon={ArrowLeft} label={t('Back')} onClick={goBack} />
        </div>
      ) : (
        <Sidebar ref={sidebar} route={route} />
      )}
      <div className={styles.section}>
        <Isolated key={`${route.section} ${route.runId}`}>{section && <section.Component route={route} />}</Isolated>
      </div>
    </div>
  );
}
