#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "common/mesh/mesh.h"
#include "glm/mat3x3.hpp"

namespace diorama::assets {

// A change to every material whose name starts with `prefix`.
struct Retouch {
  enum class Kind { kRemove, kPaint, kGlow, kMetal };

  Kind kind = Kind::kRemove;
  std::string prefix;
  glm::vec3 colour{1.0F};  // Linear.
};

// What is wrong with a library's model.
struct Correction {
  bool banned = false;
  glm::mat3 turn{1.0F};
  std::optional<glm::vec3> size;
  int triangles = 0;  // 0 for the usual budget.
  std::vector<Retouch> retouches;
  std::string text;  // All that it was read from, for cache keys.
};

// The corrected size of a model whose library says `size`.
glm::vec3 CorrectedSize(const Correction& correction, glm::vec3 size);

// INVALID_ARGUMENT if one matches no material, or no triangles would be left.
absl::Status ApplyRetouches(const std::vector<Retouch>& retouches, Mesh& mesh);

struct Alias {
  std::vector<std::string> names;
  std::vector<std::string> styles;
};

// What the words in artists' file names mean.
struct PackWords {
  enum class Reading {
    kWall,
    kFloor,
    kDoorway,
    kDoor,
    kWindow,
    kStructure,  // Another part of a building.
    kOffcut,     // A wall or floor with this word is no whole cell's.
    kPart,
    kDressed,
    kQuality,
    kFigure,
    kLikeness,  // It is of whatever else the name says: the statue of a horse is no horse.
  };

  std::map<std::string, std::set<Reading>> readings;
  std::map<std::string, std::vector<std::string>>
      figures;                                             // The kinds of character that a word is.
  std::map<std::string, std::vector<std::string>> things;  // What some words may be.
};

// What the tables in data/assets say of library models: see docs/assets.md. Keys are Listing::id.
struct Curation {
  std::map<std::string, Alias> aliases;
  std::map<std::string, Correction> corrections;
  // Styles of another age, which look wrong in any place that does not ask for them.
  std::vector<std::string> periods;
  // For a style or another word, the styles that serve where no model has it, the best first.
  std::map<std::string, std::vector<std::string>> kindred;
  std::map<std::string, std::vector<std::string>> near_things;
  PackWords pack_words;
  std::string hash;
};

// Reads the tables in `folder`. INVALID_ARGUMENT names the file and line.
absl::StatusOr<Curation> ReadCuration(const std::filesystem::path& folder);

}  // namespace diorama::assets
