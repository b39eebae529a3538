"""The command line: thin, over the analyzer."""
