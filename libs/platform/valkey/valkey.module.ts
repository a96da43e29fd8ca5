import { Module } from '@nestjs/common';
import { RateLimits } from './rate-limits.js';
import { Valkey } from './valkey.js';

const providers = [RateLimits, Valkey];

@Module({ providers, exports: providers })
export class ValkeyModule {}
