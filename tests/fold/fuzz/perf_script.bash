# The seeds of perf_script.c, for tests/support/seed-corpus.
# shellcheck disable=SC2154

keep_files "$data"/fold/*.gz

header='            mill  2228 [000] 2027-01-04 15:36:08.960705  2134.042341:        250 cycles: '
frame='     55a5c1783162 grind+0x19 (/opt/mill+0x1162)'
for fields in '       1a2b3c4d5 N/A 4K' ' ABI:2    AX:0x835f4  ilen: 4 insn: 66 0f' $'\t\tadd %rax' \
    ' 0x401118(/x)/0x401100(/x)/P/-/-/3/' 'f+0x1(/x)/g+0x0(/x)/M/X/A/9/' ' =>           4011d0 f' \
    $'\n|12       case 3:' "$header"; do
    printf '%s\n' "$header    7f10aa001040     10268100142 |OP LOAD$frame$fields" \
        "$header$frame" "  mill.c:5$fields" "${header##* mill}" $'\t'"$frame" "$fields" | keep
done
# shellcheck disable=SC2016
for symbol in _ZZ4bodyPKcENKUliE_clEi _ZN2ns5grindIlLi4EEEvRT_@plt _RNCNvCs1234_3app4main0B3_ \
    '_ZN4core3ptr28drop_in_place$LT$app..Op$GT$17h0123456789abcdefE'; do
    printf 'app 1 1.000000: 1 cpu_core/cycles/u:\n\t4f0 %s (/x)\n' "$symbol" | keep
done
