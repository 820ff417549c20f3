import type { Service } from '../service';
import { listProfiles } from './profile-store';

export const profilesService: Service = ({ settings, world }) => {
  const publish = (): void => world.set('profiles', listProfiles(settings.stored));
  settings.on('changed', publish);
  publish();
};
