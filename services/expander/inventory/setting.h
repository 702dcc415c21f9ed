#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/facts/description.h"

namespace diorama::expander {

// The empty room: Place and Look of knowledge.proto.
struct Setting {
  std::string name;
  std::vector<std::string> lineage;
  double area = 0;
  double height = 0;
  double elongation = 0;
  double glazing = 0;
  std::vector<std::string> styles;
  facts::Finish floor;
  facts::Finish walls;
  facts::Finish dado;
  std::string door;
  std::string window;
  std::string light;
};

// Picks from each of the place's ranges and lists. With no seed: the middle, and the first.
Setting DrawSetting(const facts::Place& place, std::optional<uint32_t> seed);

}  // namespace diorama::expander
