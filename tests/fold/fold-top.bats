#!/usr/bin/env bats
# shellcheck disable=SC2016

load ../helpers

write_profiles() {
    printf '%s\n' 'app;read 40' 'app;sort;cmp 40' 'app;zip 20' >old
    printf '%s\n' 'app;read 40' 'app;sort;cmp 10' 'app;sort 5' 'app;hash 25' >new
}

@test "a frame counts once in a stack, and rows go by self, total and name" {
    printf '%s\n' 'a;r;r;b;r 3' 'a;b 3' 'a;Z 2' 'a;y 2' 'a;none 0' >in
    prints fold-top in <<'END'
self_share|self|total_share|total|name
0.300000|3|0.600000|6|b
0.300000|3|0.300000|3|r
0.200000|2|0.200000|2|Z
0.200000|2|0.200000|2|y
0.000000|0|1.000000|10|a
0.000000|0|0.000000|0|none
END
    fold-top --sort total --top 3 in | cut -f 5 | xargs | is 'name a b r'
    fold-top --top 0 in | wc -l | is 1
}

@test "the sums of a real profile are those that awk finds" {
    stackcollapse "$DATA/fold/postgres-dwarf.perf.txt.gz" >in
    awk '{ weight = $NF; sub(/ [0-9]+$/, ""); depth = split($0, frames, ";")
           self[frames[depth]] += weight
           for (i = 1; i <= depth; i++)
               if (seen[frames[i]] != NR) { seen[frames[i]] = NR; total[frames[i]] += weight } }
        END { for (f in total) printf "%.0f\t%.0f\t%s\n", self[f], total[f], f }' in | sort >expected
    fold-top in | sed 1d | cut -f 2,4,5 | sort | diff expected -
}

@test "sums are exact, however large or small" {
    printf 'a;b 18446744073709551615\na;b 0.9\na 0.100000000000000001\n' >in
    fold-top in | sed 1d | cut -f 4 | xargs |
        is '18446744073709551615.9 18446744073709551616.000000000000000001'
}

@test "--callers and --callees rank the frames beside a match, once in a stack" {
    printf '%s\n' 'a;new;new2;x 4' 'a;new;a;new 3' 'new;x;new;x 1' 'b;new 2' 'b 90' >in
    prints fold-top --callers ^new in <<'END'
share|weight|name
0.700000|7|a
0.200000|2|b
0.100000|1|[root]
0.100000|1|x
END
    prints fold-top --callees ^new in <<'END'
share|weight|name
0.500000|5|[self]
0.500000|5|x
0.300000|3|a
END
    fold-top --callers 'root|^new$' <<<'new 1' | sed 1d | is $'1.000000\t1\t[root]'
    fails "--callers 'root' matches no frame" fold-top --callers root in
}

@test "--base gives changes that add up to that of the whole, largest first" {
    write_profiles
    prints fold-top --base old new <<'END'
self_change|base_self|self|total_change|base_total|total|name
-0.300000|40|10|-0.300000|40|10|cmp
0.250000|0|25|0.250000|0|25|hash
-0.200000|20|0|-0.200000|20|0|zip
0.050000|0|5|-0.250000|40|15|sort
0.000000|0|0|-0.200000|100|80|app
0.000000|40|40|0.000000|40|40|read
END
    fold-top --base old --sort total new | cut -f 7 | xargs | is 'name cmp hash sort zip app read'
}

@test "--normalize compares shares" {
    write_profiles
    prints fold-top --normalize --base old --top 3 new <<'END'
self_change|base_self|self|total_change|base_total|total|name
0.312500|0|25|0.312500|0|25|hash
-0.275000|40|10|-0.275000|40|10|cmp
-0.200000|20|0|-0.200000|20|0|zip
END
    fold-top --normalize <<<'a 4 0' | sed 1d | cut -f 1 | is -1.000000
}

@test "equal changes of share tie, in any unit" {
    for unit in '' e-9 e17; do
        printf "%s %s$unit %s$unit\n" a 20 30 b 10 0 c 70 60 d 0 10 >in
        fold-top --normalize in | cut -f 7 | xargs | is 'name a b c d'
    done
}

@test "a fall that is too small to show has no sign" {
    fold-top <<<'a 10000000 9999995' | sed 1d | cut -f 1 | is 0.000000
    fold-top <<<'a 10000000 9999994' | sed 1d | cut -f 1 | is -0.000001
}

@test "a terminal gets 30 rows, unless --top or -f is given" {
    seq -f 'frame%g 1' 50 >in
    on_screen 80 fold-top in >screen
    grep -c frame screen | is 30
    grep -Fx 'The profile weighs 50. 20 more rows; see --top.' screen
    on_screen 80 fold-top --top 31 in | grep -c frame | is 31
    on_screen 80 fold-top -f table in | grep -c frame | is 50
}

@test "a table for people fits 80 columns, and says what its shares are of" {
    old=$DATA/stacks/search-old.folded.gz
    on_screen 80 fold-top --base "$old" "$DATA/stacks/search-new.folded.gz" >screen
    widest_line <screen | is_at_most 80
    grep -E '^-20.9% .* -43.9% .* search::checksum$' screen
    grep -F 'which is 28.4% of the base' screen
    grep -F 'fold-prune --no-generics' screen
    on_screen 80 fold-top --callees checksum "$old" | has -F 'which is 43.9% of the profile'
}

@test "Markdown has the columns of the other forms" {
    fold-top -f markdown <<<'a|b 1' | tr -s ' ' | sed 2d |
        is $'| self_share | self | total_share | total | name |\n| 100.0% | 1 | 100.0% | 1 | a\\|b |'
}

@test "bad usage is refused" {
    misused 'number of rows' fold-top --top -1
    misused 'exclude' fold-top --callers a --callees a
    misused 'exclude' fold-top --callees a --base old
    misused '--callees: .*offset' fold-top --callees '('
}
