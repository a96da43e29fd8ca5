import { Body, Controller, Delete, Get, Post, Put } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { acknowledgementSchema, Documented, IdParam, type Acknowledgement } from '#platform';
import { Caller } from '#tenants';
import {
  transformationInputSchema as schema,
  transformationNotFound,
  Transformations,
  transformationSchema,
  type Transformation,
  type TransformationInput,
} from './transformations.js';

const Id = (): ParameterDecorator => IdParam(transformationNotFound);
const missing = 'No such transformation';
const taken = 'The alias is taken';

@ApiTags('Named transformations')
@Controller('v1/transformations')
export class TransformationsController {
  constructor(private readonly transformations: Transformations) {}

  @Get()
  @Documented('List named transformations', { 200: z.array(transformationSchema) })
  list(@Caller() caller: Caller): Promise<Transformation[]> {
    return this.transformations.list(caller.tenant);
  }

  @Post()
  @Documented('Create a named transformation', { 201: transformationSchema, 409: taken })
  create(@Caller() caller: Caller, @Body({ schema }) input: TransformationInput): Promise<Transformation> {
    return this.transformations.create(caller.tenant, input);
  }

  @Get(':id')
  @Documented('Get a named transformation', { 200: transformationSchema, 404: missing })
  get(@Caller() caller: Caller, @Id() id: string): Promise<Transformation> {
    return this.transformations.get(caller.tenant, id);
  }

  @Put(':id')
  @Documented('Overwrite a named transformation', { 200: transformationSchema, 404: missing, 409: taken })
  replace(
    @Caller() caller: Caller,
    @Id() id: string,
    @Body({ schema }) input: TransformationInput,
  ): Promise<Transformation> {
    return this.transformations.replace(caller.tenant, id, input);
  }

  @Delete(':id')
  @Documented('Delete a named transformation', { 200: acknowledgementSchema, 404: missing })
  remove(@Caller() caller: Caller, @Id() id: string): Promise<Acknowledgement> {
    return this.transformations.remove(caller.tenant, id);
  }
}
