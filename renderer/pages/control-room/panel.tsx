import { t } from '@core/view';
import { X } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useEffect, useRef, useState } from 'react';
import { Slot } from '../../shell/slot';
import { type RunProps, type Section, sections } from '../../shell/slots';
import { useIntent } from '../../state/intents';
import { useRun } from '../../state/mirror';
import { IconButton } from '../../ui/button';
import { Segmented } from '../../ui/controls';
import { useEscape } from '../../ui/keys';
import { settingGroups } from '../settings/layout';
import { SettingsGroup, SettingsScope } from '../settings/settings-group';
import { sectionLooks } from './sections';
import styles from './panel.module.css';

interface PanelProps extends RunProps {
  section: Section;
  onSection: (section: Section) => void;
  onClose: () => void;
}

/** The panel has a fuller editor for these. */
const editedByBlocks = new Set(['cascade.steps']);

function SectionTab({ section }: { section: Section }) {
  const { icon: Icon, name } = sectionLooks[section];
  return (
    <Tabs.Trigger value={section}>
      <Icon size={15} />
      <span>{name()}</span>
    </Tabs.Trigger>
  );
}

export function Panel({ runId, section, onSection, onClose }: PanelProps) {
  const here = useRun(runId, ({ project }) => project);
  const overrides = useRun(runId, (run) => run.overrides);
  const [scope, setScope] = useState<'all' | 'project'>('all');
  const panel = useRef<HTMLElement>(null);
  useEscape(({ target }) => target instanceof Node && panel.current?.contains(target) && onClose());
  // The terminal keeps Tab for itself, so this is the keyboard's way in.
  useEffect(() => panel.current?.focus(), []);
  useIntent((intent) => intent.startsWith('panel') && panel.current?.focus());
  const groups = settingGroups.filter((group) => group.section === section);
  const blocks = <Slot name={section} props={{ runId }} />;
  // Profiles, export and reset act on the chosen scope, so they go under its switch.
  const followsScope = section === 'setup';
  const scopes = [
    { value: 'all', label: t('All projects') },
    { value: 'project', label: t('This project') },
  ] as const;

  return (
    <Tabs.Root asChild value={section} onValueChange={(chosen) => onSection(chosen as Section)}>
      <aside ref={panel} tabIndex={-1} className={styles.panel} aria-label={t('Control Room')}>
        <div className={styles.top}>
          <Tabs.List className={styles.tabs} aria-label={t('Sections')}>
            {sections.map((name) => (
              <SectionTab key={name} section={name} />
            ))}
          </Tabs.List>
          <IconButton icon={X} label={t('Close the Control Room')} onClick={onClose} />
        </div>
        <Tabs.Content key={section} value={section} className={styles.content}>
          <SettingsScope value={{ here, overrides, project: scope === 'project' ? here : undefined }}>
            {!followsScope && blocks}
            {groups.length > 0 && (
              <div className={styles.scope}>
                <h2>{t('Settings')}</h2>
                <Segmented label={t('Settings apply to')} value={scope} options={scopes} onChange={setScope} />
              </div>
            )}
            {followsScope && blocks}
            {groups.map(({ title, note, Lead, keys }) => (
              <SettingsGroup
                key={title()}
                title={title()}
                note={note?.()}
                Lead={Lead}
                keys={keys.filter((key) => !editedByBlocks.has(key))}
              />
            ))}
          </SettingsScope>
        </Tabs.Content>
      </aside>
    </Tabs.Root>
  );
}
