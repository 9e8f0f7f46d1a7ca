gzip -dc "$DATA/span/clang19-words.json.gz" | sed 's/},{"pid"/},\n{"pid"/g' >in
