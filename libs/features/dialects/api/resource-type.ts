import { Param, type PipeTransform } from '@nestjs/common';
import { BadInput } from '#platform';
import { resourceTypes, type ResourceType } from '../urls/cloudinary/public-ids.js';

export function resourceTypeIn(name = ''): ResourceType {
  const found = resourceTypes.find((known) => known === name);
  if (!found)
    throw new BadInput(
      `Safelight does not support ${name.slice(0, 60).toWellFormed()} here. It must be image, video or raw`,
    );
  return found;
}

const pipe: PipeTransform<string, ResourceType> = { transform: (name) => resourceTypeIn(name) };

export const ResourceTypeParam = (): ParameterDecorator => Param('resourceType', pipe);
