# The seeds of tool_logs.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/counter/tools/*.{txt,csv} "$data"/counter/perf/*.txt "$data/counter/mmtk.log"
printf '1.5\n-2e3\nNA\n' | keep
