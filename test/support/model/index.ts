export * from './replies';
export * from './requests';
export * from './scripted-model';
