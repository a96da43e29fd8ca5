import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import redos from 'eslint-plugin-redos';
import globals from 'globals';
import ts from 'typescript-eslint';

const tooDense = {
  'Declare each name in a statement of its own': 'VariableDeclarator[id.type=ArrayPattern][init.type=ArrayExpression]',
  'Assign each name in a statement of its own':
    'AssignmentExpression[left.type=ArrayPattern][right.type=ArrayExpression]',
  'Assign in a statement of its own':
    ':not(ExpressionStatement, ForStatement, SequenceExpression, ArrowFunctionExpression, ReturnStatement) > AssignmentExpression[operator!="??="]',
  'Count in a statement of its own':
    ':not(ExpressionStatement, ForStatement, SequenceExpression, ArrowFunctionExpression) > UpdateExpression',
  'Give the loop a body': ':matches(WhileStatement, ForStatement) > EmptyStatement',
  'Write these properties out, or name their group': 'ObjectExpression > SpreadElement > ObjectExpression',
  'Use if statements or a table': 'ConditionalExpression > ConditionalExpression > ConditionalExpression',
  'Use an if statement': 'ConditionalExpression > ConditionalExpression.consequent',
};

export default defineConfig(
  { ignores: ['dist', 'apps/client/schema.d.ts'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: ['error', 'smart'] } },
  { files: ['examples/photo-app/app.js'], languageOptions: { globals: globals.browser } },
  {
    files: ['test/**/*.ts', '**/*.test.ts'],
    extends: [ts.configs.recommended],
    languageOptions: { globals: globals.jest },
  },
  {
    files: ['{apps,libs,operator,charts}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.ts'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: ['./tsconfig.json', './apps/console/tsconfig.json'] } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      // One statement does one thing.
      'no-multi-assign': 'error',
      'no-sequences': ['error', { allowInParentheses: false }],
      'one-var': ['error', 'never'],
      'max-depth': ['error', 4],
      'no-restricted-syntax': [
        'error',
        ...Object.entries(tooDense).map(([message, selector]) => ({ message, selector })),
      ],
      // Nest declares its option objects as classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      // A query's row type is a type parameter that only its result uses.
      '@typescript-eslint/no-unnecessary-type-parameters': 'off',
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, ignoreUsingDeclarations: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true, allowBoolean: true }],
    },
  },
  // A pattern whose time grows faster than its input would let one file or request stop a process.
  // The checker counts steps and not time, so that its verdict is the same on every machine.
  {
    files: ['libs/**/*.ts'],
    ignores: ['**/*.test.ts'],
    plugins: { redos },
    rules: {
      'redos/no-vulnerable': [
        'error',
        { timeout: null, seedingTimeout: null, incubationTimeout: null, attackTimeout: null },
      ],
    },
  },
  // The SDK's newer dashboard schema is one that Grafana's sidecar and older releases cannot load.
  { files: ['charts/panels.ts'], rules: { '@typescript-eslint/no-deprecated': 'off' } },
  // The Kubernetes client declares plain objects as classes.
  { files: ['operator/src/apply/pod-template.ts'], rules: { '@typescript-eslint/no-misused-spread': 'off' } },
);
