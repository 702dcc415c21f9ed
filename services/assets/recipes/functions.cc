// The functions that expressions can call.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "glm/common.hpp"
#include "services/assets/recipes/evaluator.h"

namespace diorama::assets {
namespace {

constexpr float kDegree = std::numbers::pi_v<float> / 180;

const Value& Nth(float index, std::span<const Value> choices) {
  const int count = choices.size();
  return choices[(static_cast<int>(std::floor(index)) % count + count) % count];
}

}  // namespace

bool Evaluator::IsChoice(std::string_view function) {
  return function == "any" || function == "by" || function == "nth";
}

Value Evaluator::Call(std::string_view function, std::span<const Value> arguments) {
  if (!status_.ok()) return 0.0F;
  const size_t count = arguments.size();
  const auto is = [&](std::string_view name, size_t n) { return function == name && count == n; };
  const auto number = [&](size_t i) { return AsNumber(arguments[i]); };
  if (function == "any" && count > 0) return arguments[random_.Below(count)];
  if (function == "by" && count > 0) return Nth(Number("v"), arguments);
  if (function == "nth" && count > 1) return Nth(number(0), arguments.subspan(1));
  if (is("if", 3)) return arguments[number(0) != 0 ? 1 : 2];
  if (is("rand", 2)) return Draw(number(0), number(1));
  if (is("chance", 1)) return random_.Chance(number(0)) ? 1.0F : 0.0F;
  if (is("min", 2)) return std::min(number(0), number(1));
  if (is("max", 2)) return std::max(number(0), number(1));
  if (is("floor", 1)) return std::floor(number(0));
  if (is("round", 1)) return std::round(number(0));
  if (is("abs", 1)) return std::abs(number(0));
  if (is("sqrt", 1)) return std::sqrt(std::max(number(0), 0.0F));
  if (is("sin", 1)) return std::sin(number(0) * kDegree);
  if (is("cos", 1)) return std::cos(number(0) * kDegree);
  return CallOnPaint(function, arguments);
}

Value Evaluator::CallOnPaint(std::string_view function, std::span<const Value> arguments) {
  const size_t count = arguments.size();
  const auto is = [&](std::string_view name, size_t n) { return function == name && count == n; };
  const Paint* first = count == 0 ? nullptr : std::get_if<Paint>(&arguments.front());
  Paint paint = first == nullptr ? Paint() : *first;
  if (is("tint", 2)) {
    paint.srgb = AsPaint(arguments[1]).srgb;
  } else if (is("shade", 2)) {
    paint.srgb = glm::clamp(paint.srgb * AsNumber(arguments[1]), 0.0F, 1.0F);
  } else if (is("mix", 3)) {
    const float share = std::clamp(AsNumber(arguments[2]), 0.0F, 1.0F);
    paint.srgb = glm::mix(paint.srgb, AsPaint(arguments[1]).srgb, share);
  } else if (is("clear", 2)) {
    paint.alpha = std::clamp(AsNumber(arguments[1]), 0.0F, 1.0F);
  } else if (is("glow", 1)) {
    paint.glow = 1;
  } else if (is("gloss", 1)) {
    paint.roughness = 0.25F;
  } else {
    Fail("no function " + Quoted(function) + " takes " + std::to_string(count) +
         " arguments; see docs/assets.md");
    return 0.0F;
  }
  if (first == nullptr) Fail(Quoted(function) + " needs a material first");
  return paint;
}

}  // namespace diorama::assets
