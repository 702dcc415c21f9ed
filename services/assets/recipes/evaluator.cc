#include "services/assets/recipes/evaluator.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numbers>
#include <utility>

#include "absl/strings/match.h"
#include "common/mesh/colour.h"
#include "common/mesh/textures.h"
#include "common/words.h"
#include "glm/common.hpp"
#include "services/assets/finish/finish.h"
#include "services/assets/recipes/cutouts.h"

namespace diorama::assets {
namespace {

// Operands and statements. The busiest shipped recipe takes a few percent of this.
constexpr int kMaxSteps = 2'000'000;
// Brackets, and materials defined by other materials.
constexpr int kMaxDepth = 48;
constexpr float kMaxNumber = 1e6F;

// The functions in which a palette stands for all its entries.
constexpr std::array<std::string_view, 5> kSpreaders = {"any", "by", "nth", "is", "about"};

struct Operator {
  std::string_view sign;
  int precedence;
  float (*apply)(float, float);
};

constexpr float Truth(bool holds) { return holds ? 1.0F : 0.0F; }

// A sign comes before any that it starts with.
constexpr std::array<Operator, 13> kOperators = {{
    {"*", 5, [](float a, float b) { return a * b; }},
    {"/", 5, [](float a, float b) { return a / b; }},
    {"%", 5, [](float a, float b) { return a - b * std::floor(a / b); }},
    {"+", 4, [](float a, float b) { return a + b; }},
    {"-", 4, [](float a, float b) { return a - b; }},
    {"<=", 3, [](float a, float b) { return Truth(a <= b); }},
    {">=", 3, [](float a, float b) { return Truth(a >= b); }},
    {"==", 3, [](float a, float b) { return Truth(a == b); }},
    {"!=", 3, [](float a, float b) { return Truth(a != b); }},
    {"<", 3, [](float a, float b) { return Truth(a < b); }},
    {">", 3, [](float a, float b) { return Truth(a > b); }},
    {"&&", 2, [](float a, float b) { return Truth(a != 0 && b != 0); }},
    {"||", 1, [](float a, float b) { return Truth(a != 0 || b != 0); }},
}};

void SkipSpaces(std::string_view& rest) {
  while (rest.starts_with(' ')) rest.remove_prefix(1);
}

bool Take(std::string_view& rest, char c) {
  SkipSpaces(rest);
  if (!rest.starts_with(c)) return false;
  rest.remove_prefix(1);
  return true;
}

std::string_view TakeName(std::string_view& rest) {
  SkipSpaces(rest);
  const std::string_view name =
      rest.substr(0, std::ranges::find_if_not(rest, IsNameCharacter) - rest.begin());
  rest.remove_prefix(name.size());
  return name;
}

constexpr float kDegree = std::numbers::pi_v<float> / 180;

const Value& Nth(float index, std::span<const Value> choices) {
  const int count = choices.size();
  return choices[(static_cast<int>(std::floor(index)) % count + count) % count];
}

}  // namespace

Evaluator::Scope::Scope(Evaluator& evaluator, bool fresh)
    : evaluator_(evaluator),
      size_(evaluator.variables_.size()),
      first_visible_(evaluator.first_visible_) {
  if (fresh) evaluator.first_visible_ = size_;
}

Evaluator::Scope::~Scope() {
  evaluator_.variables_.resize(size_);
  evaluator_.first_visible_ = first_visible_;
}

void Evaluator::Fail(std::string_view message) {
  if (status_.ok()) status_ = ErrorAt(location_, message);
}

bool Evaluator::Step() {
  if (++steps_ > kMaxSteps) Fail("the recipe takes over 2,000,000 steps; repeat less");
  return status_.ok();
}

Value Evaluator::Evaluate(std::string_view text) {
  std::string_view rest = text;
  const Value value = ReadBinary(rest, 0);
  if (!rest.empty()) Fail("cannot read " + Quoted(text) + " from " + Quoted(rest) + " on");
  return value;
}

std::string_view Evaluator::Text(std::string_view text) {
  const Value value = Evaluate(text);
  if (const auto* words = std::get_if<std::string_view>(&value)) return *words;
  Fail(Quoted(text) + " should be text in double quotes");
  return {};
}

float Evaluator::AsNumber(const Value& value) {
  const auto* number = std::get_if<float>(&value);
  if (number == nullptr) {
    Fail("a material or text stands where a number should");
  } else if (!(std::abs(*number) <= kMaxNumber)) {
    Fail("a number is over a million, or comes of dividing by zero");
  }
  return status_.ok() ? *number : 0.0F;
}

Paint Evaluator::AsPaint(const Value& value) {
  if (const auto* paint = std::get_if<Paint>(&value)) return *paint;
  Fail("a number or text stands where a material should, like oak or #a07040");
  return {};
}

Value Evaluator::ReadBinary(std::string_view& rest, int precedence) {
  Value left = ReadOperand(rest);
  for (SkipSpaces(rest); !rest.empty() && status_.ok(); SkipSpaces(rest)) {
    const auto* const next = std::ranges::find_if(
        kOperators, [&](const Operator& each) { return rest.starts_with(each.sign); });
    if (next == kOperators.end() || next->precedence <= precedence) break;
    rest.remove_prefix(next->sign.size());
    const float right = AsNumber(ReadBinary(rest, next->precedence));
    left = next->apply(AsNumber(left), right);
  }
  return left;
}

Value Evaluator::ReadOperand(std::string_view& rest) {
  if (depth_ >= kMaxDepth) Fail("brackets or definitions nest over 48 deep; simplify them");
  if (!Step()) return 0.0F;
  ++depth_;
  Value value;
  if (Take(rest, '-')) {
    value = -AsNumber(ReadOperand(rest));
  } else if (Take(rest, '(')) {
    value = ReadBinary(rest, 0);
    if (!Take(rest, ')')) Fail("a \"(\" has no \")\"");
  } else if (rest.empty() || !IsNameCharacter(rest.front()) || rest.front() <= '9') {
    value = ReadLiteral(rest);
  } else if (const std::string_view name = TakeName(rest); Take(rest, '(')) {
    value = Call(name, ReadArguments(rest, std::ranges::count(kSpreaders, name) > 0));
  } else {
    value = Lookup(name);
  }
  --depth_;
  return value;
}

Value Evaluator::ReadLiteral(std::string_view& rest) {
  if (Take(rest, '"')) {
    const std::string_view text = rest.substr(0, rest.find('"'));
    rest.remove_prefix(text.size());
    if (!Take(rest, '"')) Fail("the text has no closing quote");
    return text;
  }
  if (Take(rest, '#')) {
    std::string code = "#";
    const std::string_view digits = TakeName(rest);
    for (const char digit : digits) code.append(digits.size() == 3 ? 2 : 1, digit);
    const std::optional<glm::vec3> srgb = ParseSrgb(code);
    if (!srgb) Fail("a colour is #rgb or #rrggbb, not " + Quoted(code));
    return Paint{.srgb = srgb.value_or(glm::vec3(1.0F))};
  }
  float number = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  if (error != std::errc()) Fail("expected a number, name or colour at " + Quoted(rest));
  rest.remove_prefix(end - rest.data());
  return number;
}

std::vector<Value> Evaluator::ReadArguments(std::string_view& rest, bool spread_palettes) {
  std::vector<Value> arguments;
  if (Take(rest, ')')) return arguments;
  do {
    std::string_view after = rest;
    const std::string_view name = TakeName(after);
    const bool spreads = spread_palettes && (after.starts_with(',') || after.starts_with(')')) &&
                         FindVariable(name) == nullptr;
    if (const auto entries = spreads ? Defined(name) : std::span<const Value>(); entries.empty()) {
      arguments.push_back(ReadBinary(rest, 0));
    } else {
      for (size_t i = 0; i < entries.size() && Step(); ++i) arguments.push_back(entries[i]);
      rest = after;
    }
  } while (status_.ok() && Take(rest, ','));
  if (!Take(rest, ')')) Fail("a \"(\" has no \")\"");
  return arguments;
}

const Evaluator::Variable* Evaluator::FindVariable(std::string_view name) const {
  for (size_t i = variables_.size(); i > first_visible_; --i) {
    if (variables_[i - 1].name == name) return &variables_[i - 1];
  }
  return nullptr;
}

Value Evaluator::Lookup(std::string_view name) {
  if (const Variable* variable = FindVariable(name)) return variable->value;
  if (name == "v") return static_cast<float>(rendition_.variant);
  if (name == "shown") return Truth(!rendition_.shows.empty());
  if (name == "era") return static_cast<float>(rendition_.era);
  const std::span<const Value> entries = Defined(name);
  if (entries.empty()) {
    Fail(Quoted(name) + " is no variable, material or palette; check the spelling or define it");
    return 0.0F;
  }
  return entries.size() == 1 ? entries.front() : entries[random_.Below(entries.size())];
}

std::span<const Value> Evaluator::Defined(std::string_view name) {
  const Definition* definition = symbols_.values.Find(name, location_.file);
  if (definition == nullptr) return {};
  if (const auto known = defined_.find(definition); known != defined_.end()) return known->second;

  const Scope scope(*this, true);
  const Location caller = std::exchange(location_, definition->location);
  const std::vector<std::string_view> heading = SplitTokens(definition->heading);
  const auto words = std::span(heading).subspan(1);
  std::vector<Value> entries;
  if (words.empty() || !definition->body.empty()) {
    Fail("give " + Quoted(name) + " its value on this one line");
  } else if (definition->keyword == "material") {
    entries.emplace_back(ReadMaterial(words));
  } else {
    for (const std::string_view word : words) entries.push_back(Evaluate(word));
  }
  location_ = caller;
  return defined_.try_emplace(definition, std::move(entries)).first->second;
}

Paint Evaluator::ReadMaterial(std::span<const std::string_view> words) {
  Paint paint = Material(words.front());
  for (const std::string_view word : words.subspan(1)) {
    const auto [name, text] = SplitArgument(word);
    float* const fraction = name == "rough"   ? &paint.roughness
                            : name == "metal" ? &paint.metallic
                            : name == "alpha" ? &paint.alpha
                            : name == "glow"  ? &paint.glow
                                              : nullptr;
    if (fraction != nullptr) {
      *fraction = std::clamp(Number(text), 0.0F, 1.0F);
    } else if (name == "zoom") {
      paint.zoom = std::max(Number(text), 0.01F);
    } else if (name == "kind") {
      paint.kind = text;
    } else if (name == "role") {
      paint.role = text;
      if (std::ranges::count(kRoles, text) == 0) Fail("a role is cloth, accent, paint or wood");
    } else if (name == "cutout") {
      paint.cutout = text;
      if (std::ranges::count(CutoutNames(), text) == 0) {
        Fail(Quoted(text) + " is no cut-out; see docs/assets.md");
      }
    } else if (name == "texture") {
      paint.texture = text;
      if (std::ranges::count(TextureNames(), text) == 0) {
        Fail(Quoted(text) + " is no texture; see docs/assets.md");
      }
    } else {
      Fail(Quoted(word) +
           " should be rough=, metal=, alpha=, glow=, texture=, zoom=, cutout=, kind= or role=");
    }
  }
  return paint;
}

Value Evaluator::Call(std::string_view function, std::span<const Value> arguments) {
  if (!status_.ok()) return 0.0F;
  const size_t count = arguments.size();
  const auto is = [&](std::string_view name, size_t n) { return function == name && count == n; };
  const auto number = [&](size_t i) { return AsNumber(arguments[i]); };
  if (function == "any" && count > 0) return arguments[random_.Below(count)];
  if (function == "by" && count > 0) return Nth(Number("v"), arguments);
  if (function == "nth" && count > 1) return Nth(number(0), arguments.subspan(1));
  if (function == "is" || function == "about") return Truth(HasAnyWord(function, arguments));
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

bool Evaluator::HasAnyWord(std::string_view function, std::span<const Value> arguments) {
  const std::string shown = " " + NameKey(rendition_.shows) + " ";
  for (const Value& argument : arguments) {
    const auto* text = std::get_if<std::string_view>(&argument);
    if (text == nullptr) {
      Fail(Quoted(function) + " takes words in double quotes");
      return false;
    }
    const std::string word(*text);
    if (function == "is") {
      if (HasName(rendition_.kinds, word)) return true;
    } else if (absl::StrContains(shown, " " + word + " ") ||
               absl::StrContains(shown, " " + word + "s ")) {
      return has_subject_ = true;
    }
  }
  return false;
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
  } else if (is("own", 1)) {
    paint.role = {};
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
