import { Body, Controller, Delete, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { Documented, IdParam } from '#platform';
import { Caller } from '#tenants';
import { FaceNamingService, faceNotFound, faceSchema, type NamedFace } from './face-naming.service.js';
import { personNameSchema } from './people/schemas.js';

const schema = z.object({ name: personNameSchema });
const answers = { 200: faceSchema, 404: 'No such face' };

@ApiTags('Faces')
@Controller('v1/rekognition/faces')
export class FacesController {
  constructor(private readonly naming: FaceNamingService) {}

  @Put(':faceId')
  @Documented("Name a face, and in time the same person's others", answers)
  name(
    @Caller() caller: Caller,
    @IdParam(faceNotFound, 'faceId') faceId: string,
    @Body({ schema }) { name }: { name: string },
  ): Promise<NamedFace> {
    return this.naming.set(caller, faceId, name);
  }

  @Delete(':faceId/name')
  @Documented('Clear the name of one face', answers)
  clear(@Caller() caller: Caller, @IdParam(faceNotFound, 'faceId') faceId: string): Promise<NamedFace> {
    return this.naming.set(caller, faceId, null);
  }
}
