import { baseName, t } from '@core/view';
import { Folder, FolderOpen } from 'lucide-react';
import { call, reasonOf } from '../../state/call';
import { useRuns, useWorld } from '../../state/mirror';
import { toast } from '../../state/toasts';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/controls';
import { Inline } from '../../ui/layout';
import styles from './new-session.module.css';

const maxRecents = 6;

interface FolderFieldProps {
  /** The machine that the folder is on, unless it is this one. */
  host?: string;
  value: string;
  onChange: (folder: string) => void;
}

export function FolderField({ host, value, onChange }: FolderFieldProps) {
  const here = useWorld('recentProjects') ?? [];
  const there = useRuns().flatMap((run) => (run.host === host ? run.project : []));
  const recents = (host ? [...new Set(there)] : here).slice(0, maxRecents);
  const pick = () =>
    void call('folder.pick', {}).then(
      (folder) => folder && onChange(folder),
      (error: unknown) => toast(reasonOf(error), 'danger'),
    );
  return (
    <div className={styles.field}>
      <label htmlFor="folder">{t('Folder')}</label>
      <div className={styles.folder}>
        <TextField
          id="folder"
          label={t('Folder')}
          placeholder={t('The project to work in')}
          value={value}
          onChange={onChange}
        />
        <Button icon={FolderOpen} disabled={host !== undefined} onClick={pick}>
          {t('Browse…')}
        </Button>
      </div>
      {recents.length > 0 && (
        <Inline gap={2}>
          {recents.map((folder) => (
            <Button
              key={folder}
              size="small"
              variant="ghost"
              icon={Folder}
              title={folder}
              aria-pressed={folder === value}
              onClick={() => onChange(folder)}
            >
              {baseName(folder)}
            </Button>
          ))}
        </Inline>
      )}
    </div>
  );
}
