/** Screen pixels for each of the art's. */
export const petScale = 3;

declare module '../commands' {
  interface AppCommands {
    /** Puts the desktop companion's window at this point, or as near as a screen allows. */
    'pet.move'(input: { x: number; y: number }): void;
  }
}

declare module '../../engine/types' {
  interface World {
    /** The run whose window had the focus last. Only its companion moves. */
    frontRun: string;
  }
}
