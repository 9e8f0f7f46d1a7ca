root: true
env: {browser: true, es6: true}
parserOptions: {ecmaVersion: 2018}
extends: eslint:recommended
rules:
  eqeqeq: error
  indent: [error, 4]
  max-len: [error, 100]
  no-shadow: error
  no-var: error
  prefer-const: error
  quotes: [error, single]
  semi: error
