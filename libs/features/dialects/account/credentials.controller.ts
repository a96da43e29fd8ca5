import { Body, Controller, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import {
  CloudinaryCredentials,
  credentialInputSchema,
  credentialSchema,
  type CreatedCredential,
  type CredentialInput,
} from './credentials.js';

@ApiTags('Keys and tokens')
@Controller('v1/cloudinary/credentials')
export class CloudinaryCredentialsController {
  constructor(private readonly credentials: CloudinaryCredentials) {}

  @Post()
  @Documented("Create a credential for Cloudinary's SDKs", {
    201: credentialSchema,
    409: 'Another credential has this apiKey, or there are 20 already',
  })
  create(
    @Caller() caller: Caller,
    @Body({ schema: credentialInputSchema }) input: CredentialInput,
  ): Promise<CreatedCredential> {
    return this.credentials.create(caller, input);
  }
}
