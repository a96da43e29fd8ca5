import type { Environment } from '#toolchain';
import type { DataFolder } from '../data-folder.js';
import type { Program } from '../supervisor.js';

export interface ServiceContext {
  bin: string;
  data: DataFolder;
  port: number;
}

export interface Service {
  name: string;
  /** Setting this variable uses that service in place of a local one. */
  urlVariable: string;
  environment: Environment;
  /** It listens on a Unix socket, and so is given no port. */
  usesSocket?: true;
  /** Sets up its folder, and gives the program to run and the settings that reach it. */
  prepare(context: ServiceContext): { program: Omit<Program, 'name'>; settings: Record<string, string> };
}
