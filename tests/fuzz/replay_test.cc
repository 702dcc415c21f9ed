// Seeds whose names start with "found-" are inputs that once broke a parser.
#include <gtest/gtest.h>

#include "common/random.h"
#include "tests/fuzz/target.h"

namespace diorama::fuzz {
namespace {

constexpr int kDamagedCopies = 10;

TEST(FuzzTargets, EachAcceptsASeedAndSurvivesDamageToAll) {
  for (const Target& target : AllTargets()) {
    std::cerr << target.name << "\n";  // A target that fails ends the process.
    Random random(1);
    bool accepted_any = false;
    for (const std::string& seed : SeedsOf(target)) {
      accepted_any |= target.run(seed);
      for (int copy = 0; copy < kDamagedCopies && !seed.empty(); ++copy) {
        const size_t place = random.Below(static_cast<int>(seed.size()));
        target.run(seed.substr(0, place));
        target.run(std::string(seed).replace(place, 1, 1, static_cast<char>(random.Below(256))));
      }
    }
    EXPECT_TRUE(accepted_any) << target.name << " needs a seed that gets past its parser";
  }
}

}  // namespace
}  // namespace diorama::fuzz
