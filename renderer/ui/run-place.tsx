import { baseName } from '@core/format';
import { t } from '@core/i18n';
import { Folder, GitBranch } from 'lucide-react';
import styles from './run-place.module.css';

/** Where a run works: its project, its branch, or both. */
export function RunPlace({ project, branch }: { project?: string; branch?: string }) {
  return (
    <span className={styles.place}>
      {project && (
        <span title={project}>
          <Folder size={12} />
          {baseName(project)}
        </span>
      )}{' '}
      {branch && (
        <span title={t('Branch {{branch}}', { branch })}>
          <GitBranch size={12} />
          {branch}
        </span>
      )}
    </span>
  );
}
