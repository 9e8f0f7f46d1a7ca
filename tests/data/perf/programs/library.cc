// Has much of the C++ library inlined into it, at many depths.
#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace words {
struct Tally {
    std::map<std::string, int> counts;

    std::vector<std::string> ranked() const
    {
        std::vector<std::string> all;
        for (const auto &entry : counts)
            all.push_back(entry.first);
        std::sort(all.begin(), all.end(),
                  [&](const auto &a, const auto &b) { return counts.at(a) > counts.at(b); });
        return all;
    }
};
} // namespace words

int main(int argc, char **argv)
{
    struct Local {
        __attribute__((noinline)) static size_t measure(const std::vector<std::string> &all)
        {
            return std::count_if(all.begin(), all.end(), [](auto &word) { return word > "m"; });
        }
    };
    words::Tally tally;
    std::function<void(const char *)> add = [&](const char *word) { tally.counts[word]++; };

    std::for_each(argv, argv + argc, add);
    return int(Local::measure(tally.ranked()));
}
