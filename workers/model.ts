import { expose } from 'comlink';
import { ModelService } from '../src/engine/model-service';

expose(new ModelService());
