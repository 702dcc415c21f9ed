#include "services/assets/recipes/evaluator.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "common/mesh/colour.h"
#include "services/assets/recipes/surface_texture.h"

namespace diorama::assets {
namespace {

// Operands and statements. The busiest shipped recipe takes a few percent of this.
constexpr int kMaxSteps = 2'000'000;
// Brackets, and materials defined by other materials.
constexpr int kMaxDepth = 48;
constexpr float kMaxNumber = 1e6F;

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
    value = Call(name, ReadArguments(rest, IsChoice(name)));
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
  const std::vector<std::string_view> heading = SplitWords(definition->heading);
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
    } else if (name == "texture") {
      paint.texture = text;
      if (!IsSurfaceTexture(text)) Fail(Quoted(text) + " is no texture; see docs/assets.md");
    } else {
      Fail(Quoted(word) + " should be rough=, metal=, alpha=, glow=, texture= or zoom=");
    }
  }
  return paint;
}

}  // namespace diorama::assets
