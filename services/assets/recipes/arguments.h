#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "glm/mat4x4.hpp"
#include "services/assets/recipes/evaluator.h"

namespace diorama::assets {

// A box that statements draw in. Its origin is the centre of its base.
struct Frame {
  glm::mat4 transform{1.0F};
  glm::vec3 size{0.0F};
};

// Where a box's front points or, if `axis` is set, its top.
struct Orientation {
  std::string_view face = "front";
  std::string_view axis;
};

// Reads one statement's values in order, and its options by name. Faults go to the evaluator.
class Arguments {
 public:
  Arguments(const Statement& statement, Evaluator& evaluator)
      : statement_(statement), evaluator_(evaluator), used_(statement.options.size()) {}

  // The next value's text. `what` names it in the fault if there is none.
  std::string_view Next(std::string_view what);
  float NextNumber(std::string_view what) { return evaluator_.Number(Next(what)); }
  Paint NextMaterial() { return evaluator_.Material(Next("a material")); }

  // Up to three spans within `parent`, turned by face=, axis=, rx=, ry= and rz=. Nothing if the box
  // is empty.
  std::optional<Frame> NextBox(const Frame& parent, Orientation usual = {});

  // The remaining values, as points of `dimensions` numbers joined by commas.
  std::vector<glm::vec3> Points(int dimensions, size_t least);

  std::optional<std::string_view> Option(std::string_view name);
  float Option(std::string_view name, float otherwise);
  // What rx=, ry= and rz= come to.
  glm::mat4 Rotation();

  // Refuses any value or option that was not read. False after any fault.
  bool Finish();

 private:
  // The low and high ends of the next span within `low` to `high`.
  glm::vec2 NextSpan(float low, float high, bool upright);
  glm::mat3 QuarterTurn(Orientation usual);

  const Statement& statement_;
  Evaluator& evaluator_;
  size_t next_ = 0;
  std::vector<bool> used_;
};

}  // namespace diorama::assets
