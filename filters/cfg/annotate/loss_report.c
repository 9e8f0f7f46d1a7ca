#include "filters/cfg/annotate/loss_report.h"

#include "common/io/diag.h"
#include "common/number/format.h"
#include "common/report/table.h"

/* A loss is a verdict or one of these. VERDICT_PLACED stands for weight off any instruction. */
enum { NO_SYMBOL = VERDICT_PLACED + 1, SHARED, IN_JIT, IN_OTHER, LOSS_COUNT };

static const struct {
    const char *where, *cure;
} LOSSES[LOSS_COUNT] = {
    [VERDICT_NOT_IN_DUMP] = {"in methods not in the dump",
                             "is it this app's dump, and did dex2oat -g give the methods symbols?"},
    [VERDICT_NO_LISTING] = {"in methods with no listing",
                            "dex2oat writes no code unless it can load its disassembler"},
    [VERDICT_MISFIT] = {"in methods whose listing does not fit",
                        "the dump is stale; make it in the run of dex2oat that built the code"},
    [VERDICT_AMBIGUOUS] = {"ambiguous between overloads",
                           "dex2oat -g gives symbols their signatures"},
    [VERDICT_PLACED] = {"off any instruction, as with a stale dump",
                        "make it in the run of dex2oat that built the code"},
    [NO_SYMBOL] = {"in compiled code with no symbol", "dex2oat -g gives the methods symbols"},
    [SHARED] = {"in code that several methods share",
                "compile without deduplicating code; see dex2oat --help"},
    [IN_JIT] = {"in JIT code", "compile the app ahead of time, with --compiler-filter=speed"},
    [IN_OTHER] = {"in native or interpreted code",
                  "compile the app ahead of time, with --compiler-filter=speed"},
};

/* Current ART names shared code "[DEDUPED] demo.A.?" or the like, which is no method's name. */
static size_t loss_of(const struct claim *claim)
{
    return text_starts_with(claim->symbol->name, TEXT("[DEDUPED]")) ? SHARED : claim_verdict(claim);
}

[[noreturn]] static void die_of(size_t loss)
{
    diag_die("no sample lands on an instruction, and the likely cause is samples %s; %s",
             LOSSES[loss].where, LOSSES[loss].cure);
}

void loss_report_refuse_useless(const struct profile *profile, struct dump *dump)
{
    uint128 in_jit = 0, in_other = 0;

    if (profile->counted.count)
        return;
    MAP_FOR_EACH (struct profile_event, event, &profile->events) {
        in_jit += event->totals[CODE_JIT];
        in_other += event->totals[CODE_OTHER];
    }
    if (!in_jit && !in_other)
        diag_die("the profile is empty; did the recording fail?");
    /* The advice is for ART, so read on until a dump of another compiler gets its own error. */
    for (struct dump_piece piece; !dump->had_any_disassembly && dump_next(dump, &piece);)
        continue;
    die_of(in_jit ? IN_JIT : IN_OTHER);
}

static void add_percentage(struct buffer *out, uint128 part, uint128 whole)
{
    double percentage = 100 * share_of((double)part, (double)whole);

    /* Rounding must not hide a loss. */
    if (part && percentage < 0.05)
        buffer_add(out, TEXT("under 0.1"));
    else
        format_double(out, part < whole ? MIN(percentage, 99.9) : percentage, 1);
    buffer_add_byte(out, '%');
}

static void warn_of_losses(const struct profile_event *event, uint64_t landed,
                           const uint128 *losses)
{
    uint128 whole = event->totals[CODE_COMPILED] + losses[IN_JIT] + losses[IN_OTHER];
    struct buffer line = {};

    add_percentage(&line, landed, whole);
    buffer_add(&line, TEXT(" of "));
    format_wide(&line, whole);
    buffer_printf(&line, " %.*s", TEXT_SHOWN(map_key(event)));
    for (size_t loss = 0; loss < LOSS_COUNT; loss++) {
        if (!losses[loss])
            continue;
        buffer_add(&line, TEXT("; "));
        add_percentage(&line, losses[loss], whole);
        buffer_printf(&line, " %s", LOSSES[loss].where);
    }
    diag_warn("placed %s", buffer_string(&line));
    buffer_release(&line);
}

static void warn_of_shared_code(const struct matcher *matcher)
{
    const struct profile_symbol *first = nullptr;
    bool has_others = false;

    for (size_t i = 0; i < matcher->claim_count; i++) {
        const struct profile_symbol *symbol = matcher->claims[i].symbol;
        if (!matcher->claims[i].is_placed || !symbol->is_shared)
            continue;
        first = first ? first : symbol;
        has_others |= !text_equals(first->name, symbol->name);
    }
    if (first)
        diag_warn("'%.*s' has the samples of every method that shares its deduplicated code%s",
                  TEXT_SHOWN(first->name), has_others ? ", and it is not the only one" : "");
}

/*
 * Picks the loss to blame. Symbols whose methods are in the dump come first, whatever they weigh.
 */
static size_t likely_cause(const struct matcher *matcher, const uint128 *losses)
{
    size_t cause = VERDICT_NOT_IN_DUMP;
    bool is_found = false;

    for (size_t i = 0; i < matcher->claim_count; i++) {
        enum verdict verdict = claim_verdict(&matcher->claims[i]);
        if (verdict != VERDICT_NOT_IN_DUMP && (!is_found || losses[verdict] > losses[cause])) {
            cause = verdict;
            is_found = true;
        }
    }
    for (size_t loss = NO_SYMBOL; loss <= IN_JIT && !is_found; loss++)
        cause = losses[loss] > losses[cause] ? loss : cause;
    return cause;
}

/* A profile of the dump's own code misses next to nothing, and one of other code over a third. */
static void refuse_other_build(const struct profile_event *event, uint64_t landed,
                               const uint128 *losses)
{
    uint128 missed = losses[VERDICT_PLACED] + losses[VERDICT_MISFIT];
    uint128 listed = missed + landed + losses[VERDICT_AMBIGUOUS];
    struct buffer share = {};

    if (5 * missed <= listed)
        return;
    add_percentage(&share, missed, listed);
    diag_die("the profile is of another build or ISA than the dump: %s of the %.*s in listed "
             "methods fits no instruction; make the dump in the run of dex2oat that built the code",
             buffer_string(&share), TEXT_SHOWN(map_key(event)));
}

void loss_report_print(const struct matcher *matcher, const struct annotation_writer *writer)
{
    const struct profile_event *event = writer->kept->events[writer->kept->primary];
    uint128 losses[LOSS_COUNT] = {[NO_SYMBOL] = event->totals[CODE_COMPILED],
                                  [IN_JIT] = event->totals[CODE_JIT],
                                  [IN_OTHER] = event->totals[CODE_OTHER]};

    for (size_t i = 0; i < matcher->claim_count; i++) {
        FOR_EACH_SAMPLE (sample, matcher->claims[i].symbol) {
            uint64_t weight = sample->event == event ? sample->count : 0;
            losses[loss_of(&matcher->claims[i])] += weight;
            losses[NO_SYMBOL] -= weight;
        }
    }
    losses[VERDICT_PLACED] -= writer->landed;
    warn_of_losses(event, writer->landed, losses);
    if (!writer->has_landed)
        die_of(likely_cause(matcher, losses));
    refuse_other_build(event, writer->landed, losses);
    warn_of_shared_code(matcher);
}
