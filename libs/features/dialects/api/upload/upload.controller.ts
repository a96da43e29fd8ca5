import type { FastifyReply } from 'fastify';
import { Get, Param, Post, Res } from '@nestjs/common';
import type { ResourceType } from '../../urls/cloudinary/public-ids.js';
import { CloudinaryController, TakesForms } from '../call.guard.js';
import { Call } from '../call.js';
import { resourceTypeIn, ResourceTypeParam } from '../resource-type.js';
import type { Json } from '../resources/answers.js';
import { ChangeApi } from './change-api.js';
import { UploadApi } from './upload-api.js';

@CloudinaryController()
export class UploadApiController {
  constructor(
    private readonly uploads: UploadApi,
    private readonly changes: ChangeApi,
  ) {}

  @Post(['upload', ':resourceType/upload'])
  @TakesForms()
  upload(@Call() call: Call, @Param('resourceType') name = 'auto'): Promise<Json> {
    return this.uploads.upload(call, name === 'auto' ? name : resourceTypeIn(name));
  }

  @Post(':resourceType/destroy')
  @TakesForms()
  destroy(@Call() call: Call, @ResourceTypeParam() resourceType: ResourceType): Promise<Json> {
    return this.changes.destroy(call, resourceType);
  }

  @Post(':resourceType/rename')
  @TakesForms()
  rename(@Call() call: Call, @ResourceTypeParam() resourceType: ResourceType): Promise<Json> {
    return this.changes.rename(call, resourceType);
  }

  @Post(':resourceType/explicit')
  @TakesForms()
  explicit(@Call() call: Call, @ResourceTypeParam() resourceType: ResourceType): Promise<Json> {
    return this.changes.explicit(call, resourceType);
  }

  @Post(':resourceType/tags')
  @TakesForms()
  tags(@Call() call: Call, @ResourceTypeParam() resourceType: ResourceType): Promise<Json> {
    return this.changes.tags(call, resourceType);
  }

  @Post(':resourceType/context')
  @TakesForms()
  context(@Call() call: Call, @ResourceTypeParam() resourceType: ResourceType): Promise<Json> {
    return this.changes.context(call, resourceType);
  }

  @Get(':resourceType/download')
  download(
    @Call() call: Call,
    @ResourceTypeParam() resourceType: ResourceType,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.changes.download(call, resourceType, reply);
  }
}
