// usage: votes_bench [accuracy] [speed] [precision] [choice]      (by default, all four)

#include <string>
#include <utility>
#include <vector>

#include "bench/votes/sections.h"
#include "common/words.h"

int main(int argc, char** argv) {
  namespace relations = diorama::relations;
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  for (const auto& [name, measure] : {std::pair{"accuracy", &relations::MeasureAccuracy},
                                      std::pair{"speed", &relations::MeasureSpeed},
                                      std::pair{"precision", &relations::MeasurePrecision},
                                      std::pair{"choice", &relations::MeasureChoice}}) {
    if (arguments.empty() || diorama::HasName(arguments, name)) measure();
  }
  return 0;
}
