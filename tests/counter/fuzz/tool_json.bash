# The seeds of tool_json.c, for tests/support/seed-corpus: each result as a whole document.
# shellcheck disable=SC2154

python3 - "$data"/counter/tools/*.json <<'END'
import json, pathlib, sys

for path in map(pathlib.Path, sys.argv[1:]):
    document = json.loads(path.read_text())
    key = None if isinstance(document, list) else "results" if "results" in document else "benchmarks"
    for index, result in enumerate(document[key] if key else document):
        seed = {key: [result, result]} if key else [result]
        pathlib.Path(f"{path.stem}-{index}").write_text(json.dumps(seed, indent=index % 2 or None))
END
