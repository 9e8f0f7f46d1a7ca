// search SECONDS THREADS: a workload for perf-fold. Each thread makes up documents, indexes them
// and answers queries, through many layers of inlined library code.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <iostream>
#include <iterator>
#include <map>
#include <queue>
#include <random>
#include <regex>
#include <set>
#include <sstream>
#include <thread>
#include <unordered_map>
#include <vector>

namespace search {
using Words = std::vector<std::string>;
using Index = std::unordered_map<std::string, std::map<int, int>>;

std::string make_document(std::minstd_rand &random)
{
    std::geometric_distribution<> rank(0.01);
    std::ostringstream text;
    for (int word = 0; word < 80; word++)
        text << (random() % 2 ? "Term" : "term") << rank(random) << (word % 9 ? " " : ". ");
    return text.str();
}

Words split(const std::string &text, const std::regex &word)
{
    Words words(std::sregex_token_iterator(text.begin(), text.end(), word), {});
    for (std::string &each : words)
        std::transform(each.begin(), each.end(), each.begin(), [](char c) { return std::tolower(c); });
    return words;
}

int best_match(Index &index, const Words &query)
{
    std::map<int, double> scores;
    for (const std::string &word : std::set<std::string>(query.begin(), query.end()))
        for (const auto &[document, count] : index[word])
            scores[document] += count / std::log(2.0 + index[word].size());
    std::priority_queue<std::pair<double, int>> ranking;
    for (const auto &[document, score] : scores)
        ranking.emplace(score, document);
    return ranking.empty() ? 0 : ranking.top().second;
}

long serve(std::minstd_rand &random)
{
    const std::regex word("[A-Za-z]+[0-9]*");
    Index index;
    long sum = 0;
    for (int document = 0; document < 100; document++)
        for (const std::string &each : split(make_document(random), word))
            index[each][document]++;
    for (int query = 0; query < 30; query++)
        sum += best_match(index, split(make_document(random), word));
    return sum;
}
} // namespace search

int main(int, char **argv)
{
    const std::clock_t end = std::atof(argv[1]) * CLOCKS_PER_SEC;
    std::vector<std::thread> threads;
    for (int seed = 1; seed <= std::atoi(argv[2]); seed++)
        threads.emplace_back([=] {
            for (std::minstd_rand random(seed); std::clock() < end;)
                search::serve(random);
        });
    for (std::thread &thread : threads)
        thread.join();
}
