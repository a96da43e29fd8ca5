import { Delete, Get, Param, Post } from '@nestjs/common';
import type { ResourceType } from '../../urls/cloudinary/public-ids.js';
import { CloudinaryController, TakesForms } from '../call.guard.js';
import { Call } from '../call.js';
import { ResourceTypeParam } from '../resource-type.js';
import type { Json } from '../resources/answers.js';
import { SearchApi } from '../search/search-api.js';
import { FoldersApi } from './folders-api.js';
import { ResourcesApi } from './resources-api.js';

/** What a route's `*` stands for. */
const Rest = (): ParameterDecorator => Param('*');

@CloudinaryController()
export class ResourcesController {
  constructor(
    private readonly resources: ResourcesApi,
    private readonly folders: FoldersApi,
    private readonly searches: SearchApi,
  ) {}

  @Get('resources')
  resourceTypes(): Json {
    return this.resources.resourceTypes();
  }

  @Get('resources/*')
  get(@Call() call: Call, @Rest() path: string): Promise<Json> {
    return path === 'search' ? this.searches.search(call) : this.resources.get(call, path);
  }

  @Post('resources/search')
  @TakesForms()
  search(@Call() call: Call): Promise<Json> {
    return this.searches.search(call);
  }

  @Post('resources/visual_search')
  @TakesForms()
  visualSearch(@Call() call: Call): Promise<Json> {
    return this.searches.visualSearch(call);
  }

  @Post('resources/*')
  @TakesForms()
  update(@Call() call: Call, @Rest() path: string): Promise<Json> {
    return this.resources.update(call, path);
  }

  @Delete('resources/*')
  @TakesForms()
  remove(@Call() call: Call, @Rest() path: string): Promise<Json> {
    return this.resources.remove(call, path);
  }

  @Get('tags/:resourceType')
  tags(@Call() call: Call, @ResourceTypeParam() resourceType: ResourceType): Promise<Json> {
    return this.resources.tags(call, resourceType);
  }

  @Get(['folders', 'folders/*'])
  listFolders(@Call() call: Call, @Rest() path?: string): Promise<Json> {
    return this.folders.list(call, path);
  }

  @Post('folders/*')
  @TakesForms()
  createFolder(@Call() call: Call, @Rest() path: string): Promise<Json> {
    return this.folders.create(call, path);
  }

  @Delete('folders/*')
  @TakesForms()
  deleteFolder(@Call() call: Call, @Rest() path: string): Promise<Json> {
    return this.folders.remove(call, path);
  }
}
