import { Global, Module, type DynamicModule, type OnApplicationShutdown } from '@nestjs/common';
import { Settings } from './config/settings.js';
import { Database } from './database/database.js';
import { ObjectLinks } from './object-links/object-links.js';
import { ObjectStore } from './objects/object-store.js';
import { Outbound } from './outbound/outbound.js';
import { Health } from './runtime/health.js';
import { SecretBox } from './secrets/secret-box.js';
import { RateLimits } from './valkey/rate-limits.js';
import { Valkey } from './valkey/valkey.js';
import { VectorIndex } from './vectors/vector-index.js';

@Global()
@Module({})
export class PlatformModule implements OnApplicationShutdown {
  static with(settings: Settings): DynamicModule {
    const providers = [
      { provide: Settings, useValue: settings },
      { provide: Database, useValue: new Database(settings) },
      { provide: ObjectStore, useValue: new ObjectStore(settings) },
      { provide: VectorIndex, useValue: new VectorIndex(settings) },
      { provide: Outbound, useValue: new Outbound(settings) },
      { provide: Health, useValue: new Health() },
      ObjectLinks,
      RateLimits,
      SecretBox,
      Valkey,
    ];
    return { module: PlatformModule, providers, exports: providers };
  }

  constructor(
    private readonly database: Database,
    private readonly vectors: VectorIndex,
    objects: ObjectStore,
    health: Health,
  ) {
    health.require('postgres', () => database.check());
    // Without the store a program can still list, search and serve from memory, so it stays in service.
    health.report('objects', () => objects.check());
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.database.close(), this.vectors.close()]);
  }
}
