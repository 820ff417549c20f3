import { Button } from '../ui/button';
import type { PaletteAction } from './slots';

export function ActionButtons({ actions, variant }: { actions: PaletteAction[]; variant?: 'ghost' }) {
  return actions.map((action) => (
    <Button key={action.label} size="small" variant={variant} icon={action.icon} onClick={() => action.run()}>
      {action.label}
    </Button>
  ));
}
