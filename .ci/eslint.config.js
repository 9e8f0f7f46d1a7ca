// The rules for the flame graph's viewer, which is a plain script in a browser.
import js from '@eslint/js';
import stylistic from '@stylistic/eslint-plugin';
import globals from 'globals';

export default [js.configs.recommended, {
    languageOptions: {sourceType: 'script', globals: globals.browser},
    plugins: {stylistic},
    rules: {
        'eqeqeq': 'error',
        'no-shadow': 'error',
        'no-var': 'error',
        'prefer-const': 'error',
        'stylistic/indent': ['error', 4],
        'stylistic/max-len': ['error', 100],
        'stylistic/quotes': ['error', 'single'],
        'stylistic/semi': 'error',
    },
}];
