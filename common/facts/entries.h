// The text of a facts file, read into its `thing:` and `place:` entries.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "common/facts/lines.h"

namespace diorama::facts {

inline constexpr size_t kMaxFaultsShown = 30;

// Looking for more would cost time and memory, and show the user nothing.
inline bool HasEnough(const std::vector<std::string>& faults) {
  return faults.size() > kMaxFaultsShown;
}

inline constexpr size_t kMaxFileBytes = size_t{16} << 20;

struct File {
  std::string name;  // For messages.
  std::string text;
  // Whether an entry may add to one of the same name in an earlier file, and overrule it.
  bool amends = false;
};

struct Entry {
  // A line of a thing. In a place it is `THING / KEY`, and `thing` is set.
  struct ThingLine {
    std::string thing;
    Line<Thing> line;
    int number = 0;
  };
  struct PlaceLine {
    Line<Place> line;
    int number = 0;
  };

  bool is_place = false;
  std::string name;
  std::vector<std::string> parents;
  std::vector<std::string> synonyms;
  bool abstract = false;
  bool is_base = false;  // It is a site that is only there to be inherited from.
  bool states_size = false;
  std::vector<ThingLine> thing_lines;
  std::vector<PlaceLine> place_lines;

  std::string source;
  std::string file;
  bool amends = false;
  int number = 0;  // Of its first line.
  int parents_number = 0;
};

// Appends the file's entries, and a message that starts with "file:line: " for each fault.
void ReadEntries(const File& file, std::vector<Entry>& entries, std::vector<std::string>& faults);

}  // namespace diorama::facts
