export const whereYouAre = (folder: string): string => `Primary working directory: ${folder}\n`;

/** Keeps text that begins like one of the client's own commands from being run as one. */
export const asPlainText = (text: string): string => (/^\s*[!/#]/.test(text) ? `Message: ${text}` : text);

export const guardFailed = 'Sentinel here: my guard hit an error and could not judge this call, so it was not run.';
