import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { Documented, IdParam } from '#platform';
import { Caller } from '#tenants';
import { faceNotFound } from '../face-naming.service.js';
import { PeopleEditor } from './people-editor.js';
import { PeopleReader, personNotFound } from './people-reader.js';
import {
  mergeSchema,
  peopleQuerySchema,
  peopleSchema,
  personFacesSchema,
  personSchema,
  renameSchema,
  type People,
  type PeopleQuery,
  type Person,
  type PersonFaces,
} from './schemas.js';

const PersonId = (): ParameterDecorator => IdParam(personNotFound);
const answers = { 200: personSchema, 404: 'No such person' };

@ApiTags('Faces')
@Controller('v1/people')
export class PeopleController {
  constructor(
    private readonly people: PeopleReader,
    private readonly editor: PeopleEditor,
  ) {}

  @Get()
  @Documented('List people, named or not, those with the most faces first', { 200: peopleSchema })
  list(@Caller() caller: Caller, @Query({ schema: peopleQuerySchema }) paging: PeopleQuery): Promise<People> {
    return this.people.list(caller, paging);
  }

  @Get(':id')
  @Documented('Get a person', answers)
  get(@Caller() caller: Caller, @PersonId() id: string): Promise<Person> {
    return this.people.get(caller, id);
  }

  @Patch(':id')
  @Documented("Name all of a person's faces, or clear their name", answers)
  rename(
    @Caller() caller: Caller,
    @PersonId() id: string,
    @Body({ schema: renameSchema }) { name }: { name: string | null },
  ): Promise<Person> {
    return this.editor.rename(caller, id, name);
  }

  @Post(':id/merge')
  @Documented('Merge other groups of faces into this person', answers)
  merge(
    @Caller() caller: Caller,
    @PersonId() id: string,
    @Body({ schema: mergeSchema }) { ids }: { ids: string[] },
  ): Promise<Person> {
    return this.editor.merge(caller, id, ids);
  }

  @Get(':id/faces')
  @Documented("List a person's faces, the clearest first", { ...answers, 200: personFacesSchema })
  faces(
    @Caller() caller: Caller,
    @PersonId() id: string,
    @Query({ schema: peopleQuerySchema }) paging: PeopleQuery,
  ): Promise<PersonFaces> {
    return this.people.facesOf(caller, id, paging);
  }

  @Delete(':id/faces/:faceId')
  @Documented('Take a wrong face out. The answer is the new person that it becomes', {
    200: personSchema,
    404: 'No such person, or the face is not theirs',
  })
  takeOut(
    @Caller() caller: Caller,
    @PersonId() id: string,
    @IdParam(faceNotFound, 'faceId') faceId: string,
  ): Promise<Person> {
    return this.editor.takeOut(caller, id, faceId);
  }
}
