import { t } from '@core/view';
import { Activity, Compass, Gauge, LayoutGrid, ListChecks, type LucideIcon, Settings2, Shield } from 'lucide-react';
import type { Section } from '../../shell/slots';

export const sectionLooks: Record<Section, { icon: LucideIcon; name: () => string }> = {
  overview: { icon: LayoutGrid, name: () => t('Overview') },
  context: { icon: Gauge, name: () => t('Context') },
  activity: { icon: Activity, name: () => t('Activity') },
  operations: { icon: ListChecks, name: () => t('Operations') },
  guardrails: { icon: Shield, name: () => t('Guardrails') },
  behaviour: { icon: Compass, name: () => t('Behaviour') },
  setup: { icon: Settings2, name: () => t('Setup') },
};
