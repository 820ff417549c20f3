import { baseName, type Route, schema, type SettingKey, t, translate } from '@core/view';
import { Layers, SearchX } from 'lucide-react';
import { useState } from 'react';
import { HostsGroup } from '../../features/hosts/hosts-group';
import { Slot } from '../../shell/slot';
import { useWorld } from '../../state/mirror';
import { goTo } from '../../state/route';
import { useSettingsLayers } from '../../state/settings';
import { TextField } from '../../ui/controls';
import { EmptyState } from '../../ui/feedback';
import { Page } from '../../ui/layout';
import { Select } from '../../ui/select';
import { sectionLooks } from '../control-room/sections';
import { settingGroups } from './layout';
import { SettingsGroup, SettingsScope } from './settings-group';
import styles from './settings.module.css';

const looks = { ...sectionLooks, profiles: { icon: Layers, name: () => t('Profiles') } };
const pages = ['setup', 'context', 'operations', 'guardrails', 'behaviour', 'profiles'] as const;
const allProjects = '*';

function search(query: string) {
  const words = query.toLowerCase().split(/\s+/);
  const matches = (title: string, key: SettingKey) => {
    const text = `${title} ${key} ${translate(schema[key].label)} ${translate(schema[key].help)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return settingGroups
    .map((group) => ({ ...group, keys: group.keys.filter((key) => matches(group.title(), key)) }))
    .filter(({ keys }) => keys.length > 0);
}

function ProjectSelect({ value, onChange }: { value: string; onChange: (project: string) => void }) {
  const projects = [...new Set([...(useWorld('recentProjects') ?? []), ...Object.keys(useSettingsLayers().projects)])];
  const isAmbiguous = (project: string) =>
    projects.some((other) => other !== project && baseName(other) === baseName(project));
  const options = projects.map((project) => ({
    value: project,
    label: isAmbiguous(project) ? project : baseName(project),
  }));
  return (
    <Select
      label={t('Settings apply to')}
      value={value}
      options={[{ value: allProjects, label: t('All projects') }, ...options]}
      onChange={onChange}
    />
  );
}

const scrollToTop = (marker: HTMLElement | null): void => marker?.parentElement?.scrollTo(0, 0);

export function SettingsPage({ route }: { route: Route }) {
  const page = pages.find((name) => name === route.query?.page) ?? 'setup';
  const [query, setQuery] = useState('');
  const [project, setProject] = useState(allProjects);
  const searching = query.trim() !== '';
  const groups = searching ? search(query) : settingGroups.filter(({ section }) => section === page);

  function open(name: typeof page) {
    goTo({ section: 'settings', query: { page: name } }, { replace: true });
    setQuery('');
  }

  const actions = (
    <>
      <div className={styles.search}>
        <TextField
          type="search"
          label={t('Search settings')}
          placeholder={t('Search settings')}
          value={query}
          onChange={setQuery}
        />
      </div>
      <ProjectSelect value={project} onChange={setProject} />
    </>
  );
  const tabs = (
    <nav className={styles.tabs} aria-label={t('Settings')}>
      {pages.map((name) => {
        const { icon: Icon, name: title } = looks[name];
        return (
          <button key={name} type="button" aria-current={!searching && name === page} onClick={() => open(name)}>
            <Icon size={14} />
            {title()}
          </button>
        );
      })}
    </nav>
  );
  return (
    <Page title={t('Settings')} column="narrow" actions={actions} toolbar={tabs}>
      <div key={page} ref={scrollToTop} hidden />
      <SettingsScope value={{ project: project === allProjects ? undefined : project }}>
        {!searching && page === 'profiles' && <Slot name="settings" props={{}} />}
        {groups.map(({ title, note, Lead, keys }) => (
          <SettingsGroup key={title()} title={title()} note={note?.()} Lead={Lead} keys={keys} />
        ))}
        {!searching && page === 'operations' && <HostsGroup />}
      </SettingsScope>
      {searching && groups.length === 0 && (
        <EmptyState icon={SearchX} title={t('No setting matches')}>
          {t('Try fewer words, or part of a key such as autopilot.')}
        </EmptyState>
      )}
    </Page>
  );
}
