"""Checks the JSON parser against Python's, through span-summary, on random documents."""

import json
import random
import subprocess

RECORD = ('{"extra":%s,"executon_time":[0,1],"user_time":{"secs":0,"nanos":1},"enter_count":%s,'
          '"counters":[],"parameters":[["p",%s]],"meta":{"name":%s,"target":"t","line":%d},'
          '"max_memory":0,"max_own_memory":0,"current_tot_memory":0,"current_tot_items":0}\n')
rng = random.Random(1)


def random_string():
    return "".join(rng.choices('ab "\\/\b\f\n\r\t\0\x7féш€😀{}', k=rng.choice([0, 1, 5, 40])))


def random_integer():
    return rng.randrange(10 ** rng.choice([1, 7, 8, 9, 15, 16, 17, 19, 20, 38, 39]))


def random_value(depth):
    size = range(rng.randrange(4))
    return rng.choice([
        random_string, random_integer, lambda: -random_integer(),
        lambda: rng.random() * 10.0 ** rng.randint(-30, 30),
        lambda: rng.choice([True, False, None]),
        *[lambda: [random_value(depth - 1) for _ in size],
          lambda: {random_string(): random_value(depth - 1) for _ in size}] * depth])()


def spell(value):
    """Mostly valid, but often with one byte put in, taken out or changed."""
    text = json.dumps(value, ensure_ascii=rng.random() < 0.5,
                      separators=rng.choice([(",", ":"), (" ,\t", " : ")]))
    if rng.random() < 0.2:
        at = rng.randrange(len(text) + 1)
        byte = rng.choice(["", *'",:[]{}\\0-+.eEux \x01'])
        text = text[:at] + byte + text[at + rng.randrange(2):]
    return text


def expected_row(line):
    try:
        record = json.loads(line)
        name, enters, (_, parameter) = (record["meta"]["name"], record["enter_count"],
                                        *record["parameters"])
        name.encode()
    except UnicodeEncodeError:
        return "lone surrogate"
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    is_good = (type(enters) is type(parameter) is int and 0 <= enters < 2**64
               and -2**127 <= parameter < 2**127 and '"enter_count":-0,' not in line)
    return (name, enters, parameter) if is_good else None


lines = [RECORD % (spell(random_value(3)), spell(random_integer() % 2**65),
                   spell(random_integer() * rng.choice([1, -1])), spell(random_string()), number)
         for number in range(8000)]
expected = {number: expected_row(line) for number, line in enumerate(lines)}
result = subprocess.run(["span-summary", "-q", "--skip-bad", "-f", "json"], check=True,
                        input="".join(lines).encode(), stdout=subprocess.PIPE)
actual = {row["line"]: (row["name"], row["enters"], row["p_max"])
          for row in json.loads(result.stdout)}
assert 2000 < len(actual) < 7000, len(actual)
for number, row in expected.items():
    assert actual.get(number) == row or row == "lone surrogate", (lines[number], actual.get(number))
