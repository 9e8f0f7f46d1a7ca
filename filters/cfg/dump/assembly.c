#include "filters/cfg/dump/assembly.h"

#include "common/base/escape.h"
#include "common/base/memory.h"
#include "common/number/number.h"

/*
 * The target of a jump comes last:
 *
 *     x86      jz/eq +85 (0x000000b3)
 *     arm64    cbnz w16, #+0xa4 (addr 0xc4)
 *     arm      bne.w 0x00000082
 *
 * Loads and adr end in an address too, so the mnemonic must start as that of a jump does. bl is a
 * call whose target is not yet linked, and seems to be the next instruction on arm.
 */
bool assembly_find_jump(struct text assembly, uint64_t *target)
{
    static const char *const starts[] = {"j", "b", "cb", "tb"};
    struct text address = text_take_last_word(&assembly);
    struct text mnemonic = text_take_word(&assembly);
    bool is_jump = false;

    for (size_t i = 0; i < COUNT_OF(starts); i++)
        is_jump |= text_starts_with(mnemonic, text_from(starts[i]));
    text_drop_prefix(&address, TEXT("("));
    text_drop_suffix(&address, TEXT(")"));
    return is_jump && !text_equals(mnemonic, TEXT("bl")) &&
           text_drop_prefix(&address, TEXT("0x")) && number_parse_hex(address, target);
}

void assembly_add_printable(struct buffer *out, struct text assembly)
{
    escape_terminal(out, text_take_word(&assembly));
    for (struct text word; (word = text_take_word(&assembly)).length;) {
        buffer_add_byte(out, ' ');
        escape_terminal(out, word);
    }
}
