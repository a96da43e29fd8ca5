import { sharedStack } from '../support/stack.js';
import { describeTypefaces } from '../support/typefaces.js';

const tenant = await sharedStack().tenant();

describe('after npm start', () => describeTypefaces(() => tenant));
