import { expose } from 'comlink';
import { Episodes } from '../src/run/episodes';

expose(new Episodes());
