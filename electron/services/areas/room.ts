import { gitService } from '../git';
import { historyService } from '../history/service';
import { modImportService } from '../mod-import/service';
import { profilesService } from '../profiles/service';
import type { Service } from '../service';

export const roomServices: Service[] = [profilesService, modImportService, gitService, historyService];
