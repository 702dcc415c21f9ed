#include "services/assets/recipes/arguments.h"

#include <algorithm>
#include <array>
#include <string>

#include "glm/ext/matrix_transform.hpp"
#include "glm/gtc/type_ptr.hpp"

namespace diorama::assets {
namespace {

// Metres. A span of no length gets this much, so that every box has a volume.
constexpr float kThinnest = 1e-5F;
constexpr size_t kMaxPoints = 256;

// A quarter turn, by where it sends the front or the top.
struct Turn {
  std::string_view face;
  std::string_view axis;
  std::array<float, 9> columns;
};

constexpr std::array<Turn, 9> kTurns = {{
    {"front", "up", {1, 0, 0, 0, 1, 0, 0, 0, 1}},
    {"right", "", {0, 0, -1, 0, 1, 0, 1, 0, 0}},
    {"left", "", {0, 0, 1, 0, 1, 0, -1, 0, 0}},
    {"back", "", {-1, 0, 0, 0, 1, 0, 0, 0, -1}},
    {"up", "back", {1, 0, 0, 0, 0, -1, 0, 1, 0}},
    {"down", "front", {1, 0, 0, 0, 0, 1, 0, -1, 0}},
    {"", "right", {0, -1, 0, 1, 0, 0, 0, 0, 1}},
    {"", "left", {0, 1, 0, -1, 0, 0, 0, 0, 1}},
    {"", "down", {-1, 0, 0, 0, -1, 0, 0, 0, 1}},
}};

}  // namespace

std::string_view Arguments::Next(std::string_view what) {
  if (next_ < statement_.values.size()) return statement_.values[next_++];
  evaluator_.Fail(Quoted(statement_.verb) + " needs " + std::string(what));
  return {};
}

glm::vec2 Arguments::NextSpan(float low, float high, bool upright) {
  const std::string_view text = next_ < statement_.values.size() ? Next("a span") : "_";
  if (text == "_") return {low, high};
  const size_t sign = FindOutside(text, ":~^");
  if (sign == std::string_view::npos) {
    const float length = evaluator_.Number(text);
    return upright ? glm::vec2(0, length) : glm::vec2(-length / 2, length / 2);
  }
  const auto number = [&](std::string_view part, float otherwise) {
    return part.empty() ? otherwise : evaluator_.Number(part);
  };
  const std::string_view before = text.substr(0, sign), after = text.substr(sign + 1);
  if (text[sign] == ':') return {number(before, low), number(after, high)};
  const float length = evaluator_.Number(after);
  if (text[sign] == '~') {
    return number(before, (low + high) / 2) + glm::vec2(-length / 2, length / 2);
  }
  const float start = number(before, length < 0 ? high : low);
  return {std::min(start, start + length), std::max(start, start + length)};
}

glm::mat3 Arguments::QuarterTurn(Orientation usual) {
  const Orientation given{Option("face").value_or(""), Option("axis").value_or("")};
  const auto [face, axis] = given.face.empty() && given.axis.empty() ? usual : given;
  for (const Turn& turn : kTurns) {
    const bool is_it = axis.empty() ? turn.face == face : turn.axis == axis;
    if (is_it) return glm::make_mat3(turn.columns.data());
  }
  evaluator_.Fail("face= and axis= take front, back, left, right, up or down");
  return glm::mat3(1.0F);
}

glm::mat4 Arguments::Rotation() {
  glm::mat4 rotation(1.0F);
  const auto turn = [&](std::string_view name, glm::vec3 axis) {
    if (const float degrees = Option(name, 0); degrees != 0) {
      rotation = glm::rotate(rotation, glm::radians(degrees), axis);
    }
  };
  turn("ry", {0, 1, 0});
  turn("rx", {1, 0, 0});
  turn("rz", {0, 0, 1});
  return rotation;
}

std::optional<Frame> Arguments::NextBox(const Frame& parent, Orientation usual) {
  const glm::vec3 half = parent.size / 2.0F;
  const glm::vec2 x = NextSpan(-half.x, half.x, false);
  const glm::vec2 y = NextSpan(0, parent.size.y, true);
  const glm::vec2 z = NextSpan(-half.z, half.z, false);
  const glm::vec3 low(x[0], y[0], z[0]), high(x[1], y[1], z[1]);
  const glm::mat3 turn = QuarterTurn(usual);
  const glm::mat4 rotation = Rotation();
  if (glm::any(glm::lessThan(high, low - kThinnest))) return std::nullopt;
  const glm::vec3 size = glm::max(glm::abs((high - low) * turn), kThinnest);
  const glm::mat4 centred =
      glm::translate(parent.transform, (low + high) / 2.0F) * rotation * glm::mat4(turn);
  return Frame{glm::translate(centred, {0, -size.y / 2, 0}), size};
}

std::vector<glm::vec3> Arguments::Points(int dimensions, size_t least) {
  const size_t count = statement_.values.size() - next_;
  if (count < least || count > kMaxPoints) {
    evaluator_.Fail(Quoted(statement_.verb) + " needs " + std::to_string(least) + " to 256 points");
    return {};
  }
  std::vector<glm::vec3> points(count, glm::vec3(0.0F));
  for (glm::vec3& point : points) {
    const std::string_view text = Next("a point");
    std::string_view rest = text;
    for (int axis = 0; axis < dimensions; ++axis) {
      const size_t comma = FindOutside(rest, ",");
      if ((comma == std::string_view::npos) != (axis + 1 == dimensions)) {
        evaluator_.Fail(Quoted(text) + " should be a point, " +
                        (dimensions == 2 ? "x,y" : "x,y,z"));
      }
      point[axis] = evaluator_.Number(rest.substr(0, comma));
      rest.remove_prefix(comma + 1);
    }
  }
  return points;
}

std::optional<std::string_view> Arguments::Option(std::string_view name) {
  const auto option = std::ranges::find(statement_.options, name, &Argument::name);
  if (option == statement_.options.end()) return std::nullopt;
  used_[option - statement_.options.begin()] = true;
  return option->text;
}

float Arguments::Option(std::string_view name, float otherwise) {
  const std::optional<std::string_view> text = Option(name);
  return text ? evaluator_.Number(*text) : otherwise;
}

bool Arguments::Finish() {
  if (next_ < statement_.values.size()) {
    evaluator_.Fail(Quoted(statement_.verb) + " has no use for " +
                    Quoted(statement_.values[next_]) + "; put \"|\" or \";\" before a statement");
  }
  for (size_t i = 0; i < used_.size(); ++i) {
    if (!used_[i]) {
      evaluator_.Fail(Quoted(statement_.verb) + " has no option " +
                      Quoted(statement_.options[i].name) + ", or was given it twice");
    }
  }
  return evaluator_.status().ok();
}

}  // namespace diorama::assets
