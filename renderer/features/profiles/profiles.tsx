import { baseName, type Difference, planProfile, type Profile, schema, t, translate } from '@core/view';
import { Check, Trash2 } from 'lucide-react';
import { type SubmitEvent, use, useState } from 'react';
import { describeValue } from '../../pages/settings/option-labels';
import { SettingsScope } from '../../pages/settings/settings-group';
import { attempt, send } from '../../state/call';
import { useWorld } from '../../state/mirror';
import { useSettingsLayers } from '../../state/settings';
import { Button } from '../../ui/button';
import { ConfirmDialog } from '../../ui/confirm-dialog';
import { TextField } from '../../ui/controls';
import { Badge } from '../../ui/figures';
import { Fold } from '../../ui/fold';
import { Group, Inline, Muted } from '../../ui/layout';
import { applyProfile } from './actions';
import styles from './profiles.module.css';

const purposes = new Map([
  ['normal', () => t('The defaults')],
  ['overnight', () => t('Keeps going while you sleep')],
  ['frontier-max', () => t('Thorough work, at high effort')],
  ['low-resource', () => t('Leaves the machine to you')],
  ['release-qa', () => t('Checks before it says done')],
]);

function Change({ change: { key, from, to } }: { change: Difference }) {
  return (
    <div>
      <dt>{translate(schema[key].label)}</dt>
      <dd>
        {describeValue(key, from)} → <strong>{describeValue(key, to)}</strong>
      </dd>
    </div>
  );
}

function ProfileRow({ profile, project, here }: { profile: Profile; project?: string; here?: string }) {
  const { changes, kept } = planProfile(profile, useSettingsLayers(), project);
  const name = translate(profile.label);
  const inUse = (
    <Badge tone="accent" icon={Check}>
      {t('In use')}
    </Badge>
  );
  const only = project ?? here;
  return (
    <Fold
      title={name}
      detail={purposes.get(profile.name)?.()}
      aside={changes.length === 0 ? inUse : <Muted>{t('Changes: {{n}}', { n: changes.length })}</Muted>}
    >
      {changes.length === 0 && <Muted>{t('Your settings match this profile.')}</Muted>}
      <dl className={styles.changes}>
        {changes.map((change) => (
          <Change key={change.key} change={change} />
        ))}
      </dl>
      {kept.length > 0 && (
        <Muted>
          {t('Your own limits stay: {{names}}', { names: kept.map((key) => translate(schema[key].label)).join(', ') })}
        </Muted>
      )}
      <Inline gap={6}>
        {project === undefined && (
          <Button size="small" variant="primary" disabled={changes.length === 0} onClick={() => applyProfile(profile)}>
            {t('Use for all projects')}
          </Button>
        )}
        {only !== undefined && (
          <Button size="small" onClick={() => applyProfile(profile, only)}>
            {t('Use for {{project}}', { project: baseName(only) })}
          </Button>
        )}
        {!profile.builtIn && (
          <ConfirmDialog
            danger
            title={t('Delete the profile {{name}}?', { name })}
            description={t('Your settings stay as they are.')}
            confirmLabel={t('Delete')}
            onConfirm={() => send('profile.delete', { name: profile.name })}
          >
            <Button size="small" variant="ghost" icon={Trash2}>
              {t('Delete')}
            </Button>
          </ConfirmDialog>
        )}
      </Inline>
    </Fold>
  );
}

export function Profiles() {
  const scope = use(SettingsScope);
  const [name, setName] = useState('');
  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await attempt('profile.save', { name, project: scope.project })) setName('');
  }
  return (
    <Group title={t('Profiles')} flush>
      {useWorld('profiles')?.map((profile) => (
        <ProfileRow key={profile.name} profile={profile} {...scope} />
      ))}
      <form className={styles.save} onSubmit={(event) => void save(event)}>
        <TextField
          label={t('Profile name')}
          placeholder={t('Save your settings as…')}
          value={name}
          onChange={setName}
        />
        <Button type="submit" disabled={name.trim() === ''}>
          {t('Save')}
        </Button>
      </form>
    </Group>
  );
}
