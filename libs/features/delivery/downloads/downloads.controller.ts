import type { FastifyReply } from 'fastify';
import { Controller, Get, Query, Res } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import type { z } from 'zod';
import { AssetId } from '#assets';
import { Documented } from '#platform';
import { Caller } from '#tenants';
import { downloadQuerySchema, Downloads } from './downloads.js';

@ApiTags('Assets')
@Controller('v1/assets')
export class DownloadsController {
  constructor(private readonly downloads: Downloads) {}

  @Get(':id/download')
  @Documented(
    'Download the stored file',
    {
      200: 'The file',
      206: 'The range that was asked for',
      403: 'The asset is blocked',
      404: 'No such asset',
      501: '`variant=pdf` needs LibreOffice, which is not installed',
    },
    { operationId: 'AssetsController_download' },
  )
  download(
    @Caller() caller: Caller,
    @AssetId() id: string,
    @Query({ schema: downloadQuerySchema }) query: z.output<typeof downloadQuerySchema>,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.downloads.send(caller.tenant, id, query, reply);
  }
}
