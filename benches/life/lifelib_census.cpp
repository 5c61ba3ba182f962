// Searches soups with lifelib's tiles and classifier, as apgsearch does, on one thread.
// Takes the number of soups, and prints each object's apgcode and count.

#include <iostream>

#include "upattern.h"
#include "incubator.h"
#include "classifier.h"
#include "soup/hashsoup.h"

#ifdef __AVX512F__
constexpr int tile_height = 44;
#else
constexpr int tile_height = 28;
#endif
using Board = apg::upattern<apg::VTile<tile_height>, 28, tile_height>;

// Runs until the population repeats, and gives the stride at which it did, or 0.
int settle(Board &board) {
    for (int stride : {12, 120}) {
        int population = -1, repeats = 0;
        for (int generation = 0; generation < 30000; generation += stride) {
            board.advance(0, 0, stride);
            int now = board.totalPopulation();
            repeats = now == population ? repeats + 1 : 0;
            population = now;
            if (repeats == 8) return stride;
        }
    }
    return 0;
}

int main(int, char **arguments) {
    apg::lifetree<uint32_t, 1> tree(400);
    apg::base_classifier<1> classifier(&tree, "b3s23");
    classifier.gmax = 1024;
    std::map<std::string, int64_t> census;
    for (int number = std::stoi(arguments[1]); number > 0; number--) {
        auto soup = apg::hashsoup("thunderhead" + std::to_string(number), "C1");
        Board board;
        // Lets it delete and count the gliders that escape, in all four directions.
        board.extremal_mask = 15;
        board.insertPattern(soup);
        int stride = settle(board);
        if (stride == 0) continue;
        // The classifier wants the cells that each object's phases cover.
        board.clearHistory();
        board.decache();
        board.advance(0, 1, stride);
        apg::incubator<56, 2 * tile_height> ash;
        apg::copycells(&board, &ash);
        classifier.deeppurge(census, ash, nullptr, true, false);
        census["xq4_153"] += board.glider_count;
    }
    for (auto &object : census) std::cout << object.first << ' ' << object.second << '\n';
}
