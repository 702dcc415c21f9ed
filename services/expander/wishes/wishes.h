#pragma once

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "common/facts/relation_words.h"

namespace diorama::expander {

using facts::Label;

struct Description;

// The least clutter. A room that is this empty holds only what is wanted, if anything is.
inline constexpr double kEmptyClutter = 0.1;

// A side that a prompt gave as nothing. It must be refused, and 0 would mean any size.
inline constexpr double kSideOfNothing = std::numeric_limits<double>::min();

// As in expander.proto.
struct Wishes {
  struct Wanted {
    std::string name;
    int count = 0;
    std::string per;
    // If a text asked for it: all that the text says, and which group of that it is.
    std::shared_ptr<const Description> description;
    int group = 0;
  };
  struct Relation {
    std::string subject;
    Label label = Label::kNoRelation;
    std::string object;
    std::optional<double> gap;
    std::string wall;
  };

  std::vector<Wanted> with;
  std::vector<std::string> without;
  std::vector<Relation> relations;
  double width = 0;
  double depth = 0;
  double scale = 0;
  double clutter = 0;
  std::vector<std::string> styles;
  double height = 0;
  bool only = false;
};

// INVALID_ARGUMENT if a number is out of its range.
absl::Status CheckWishes(const Wishes& wishes);

}  // namespace diorama::expander
