import { applyDecorators, HttpCode } from '@nestjs/common';
import { ApiBody, ApiConsumes, ApiOperation, ApiResponse, ApiSecurity, type SchemaObject } from '@nestjs/swagger';
import { z } from 'zod';

const cost = z
  .string()
  .meta({ example: '$0.0000' })
  .optional()
  .describe('The retail value of this call, unless that is switched off.');
const warnings = z.array(z.string()).optional().describe('Names each field or filter of the request that was ignored.');
const errorBody = z
  .object({
    message: z.string(),
    error: z.string().optional(),
    code: z.string().optional(),
    statusCode: z.int().optional(),
    cost,
  })
  .meta({ id: 'Error' });

/** What a route answers with a status: the schema of a JSON body, or a sentence for an error, a file or a redirect. */
type Answers = Record<number, z.ZodType | string>;

/**
 * Describes a route in the OpenAPI document. `status` is the one that it answers when all goes well.
 * Generated clients name their methods by `operationId`, so a route that moves to another controller states its old one.
 */
export function Documented(
  summary: string,
  answers: Answers,
  { status = Number(Object.keys(answers)[0]), operationId }: { status?: number; operationId?: string } = {},
): MethodDecorator {
  const responses = Object.entries(answers).map(([code, answer]) => {
    if (typeof answer === 'string') {
      const body = Number(code) >= 400 && { standardSchema: errorBody };
      return ApiResponse({ status: Number(code), description: answer, ...body });
    }
    const standardSchema = answer instanceof z.ZodObject ? answer.extend({ cost, warnings }) : answer;
    return ApiResponse({ status: Number(code), description: answer.description ?? summary, standardSchema });
  });
  const anyError = ApiResponse({ status: 'default', description: 'An error', standardSchema: errorBody });
  const operation = ApiOperation({ summary, ...(operationId && { operationId }) });
  return applyDecorators(operation, HttpCode(status), ...responses, anyError);
}

/** Describes a multipart body, which the route reads by itself. */
export function FormBody(fields: z.ZodType, ...otherTypes: string[]): MethodDecorator {
  const schema = z.toJSONSchema(fields, { io: 'input', target: 'openapi-3.0' }) as SchemaObject;
  return applyDecorators(ApiBody({ schema }), ApiConsumes('multipart/form-data', ...otherTypes));
}

/** Documents that a route needs no credential. The access policy is what opens it. */
export function Public(): MethodDecorator {
  return applyDecorators(ApiSecurity({}), ApiSecurity('bearer'));
}
