import { z } from 'zod';

type Shape = z.core.JSONSchema.JSONSchema;

const shapes = new WeakMap<z.ZodType, Shape>();

/** The paths, such as `filters.colour`, of what an input holds and its schema has no place for. */
export function ignoredFields(schema: z.ZodType, input: unknown): string[] {
  const root = shapes.get(schema) ?? z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
  shapes.set(schema, root);

  const visit = (given: Shape | boolean | undefined, value: unknown, path: string): string[] => {
    if (typeof given !== 'object' || typeof value !== 'object' || value === null) return [];
    const shape = root.$defs?.[given.$ref?.split('/').at(-1) ?? ''] ?? given;
    const choices = (shape.anyOf ?? shape.oneOf)?.filter(
      ({ type }) => !type || type === (Array.isArray(value) ? 'array' : 'object'),
    );
    if (choices)
      return choices.map((choice) => visit(choice, value, path)).sort((a, b) => a.length - b.length)[0] ?? [];
    const { items, properties, additionalProperties } = shape;
    return Object.entries(value).flatMap(([key, inner]) => {
      const at = path ? `${path}.${key}` : key;
      if (Array.isArray(value)) return Array.isArray(items) ? [] : visit(items, inner, at);
      if (properties && Object.hasOwn(properties, key)) return visit(properties[key], inner, at);
      return properties && !additionalProperties ? at : visit(additionalProperties, inner, at);
    });
  };
  return visit(root, input, '');
}
