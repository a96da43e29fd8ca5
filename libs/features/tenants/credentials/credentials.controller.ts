import { Body, Controller, Delete, Get, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { acknowledgementSchema, Documented, IdParam, type Acknowledgement } from '#platform';
import { Caller } from '../caller.js';
import {
  createdKeySchema,
  Credentials,
  keyInputSchema,
  keyNotFound,
  keysSchema,
  tokenInputSchema,
  tokenSchema,
  type CreatedKey,
  type KeyInput,
  type TokenInput,
} from './credentials.js';

@ApiTags('Keys and tokens')
@Controller('v1')
export class CredentialsController {
  constructor(private readonly credentials: Credentials) {}

  @Post('keys')
  @Documented('Create an API key', { 201: createdKeySchema })
  createKey(@Caller() caller: Caller, @Body({ schema: keyInputSchema }) input: KeyInput): Promise<CreatedKey> {
    return this.credentials.createKey({ id: caller.tenant, orgId: caller.orgId }, caller, input);
  }

  @Get('keys')
  @Documented('List the API keys that have not been revoked', { 200: keysSchema })
  listKeys(@Caller() caller: Caller): Promise<z.output<typeof keysSchema>> {
    return this.credentials.listKeys(caller);
  }

  @Delete('keys/:id')
  @Documented('Revoke an API key, and the tokens that it made', { 200: acknowledgementSchema, 404: 'No such key' })
  revokeKey(@Caller() caller: Caller, @IdParam(keyNotFound) id: string): Promise<Acknowledgement> {
    return this.credentials.revokeKey(caller, id);
  }

  @Post('tokens')
  @Documented("Create a token for one end user's browser or phone", { 201: tokenSchema })
  createToken(
    @Caller() caller: Caller,
    @Body({ schema: tokenInputSchema }) input: TokenInput,
  ): Promise<z.output<typeof tokenSchema>> {
    return this.credentials.createToken(caller, input);
  }
}
