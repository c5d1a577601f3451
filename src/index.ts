export { InputError } from './logic/input-error.js';
