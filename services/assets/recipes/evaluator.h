#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "common/random.h"
#include "common/utf8.h"
#include "services/assets/library/library.h"
#include "services/assets/recipes/piece.h"
#include "services/assets/recipes/source.h"

namespace diorama::assets {

using Value = std::variant<float, Paint, std::string_view>;

// Gives expressions their values during one build. The first fault is kept in status(), and
// everything after it returns harmless values, so callers check once a statement.
class Evaluator {
 public:
  // `rendition` must outlive it.
  Evaluator(const Symbols& symbols, Random random, const Rendition& rendition)
      : symbols_(symbols), random_(random), rendition_(rendition) {}

  // Forgets, when it ends, the variables that were set while it lived.
  class Scope {
   public:
    // A `fresh` scope also hides the variables from before it.
    explicit Scope(Evaluator& evaluator, bool fresh = false);
    ~Scope();

   private:
    Evaluator& evaluator_;
    size_t size_;
    size_t first_visible_;
  };

  const Symbols& symbols() const { return symbols_; }

  const Rendition& rendition() const { return rendition_; }
  // Whether about() has found a subject for what the model shows.
  bool has_subject() const { return has_subject_; }

  void Set(std::string_view name, const Value& value) { variables_.push_back({name, value}); }

  Value Evaluate(std::string_view text);
  float Number(std::string_view text) { return AsNumber(Evaluate(text)); }
  Paint Material(std::string_view text) { return AsPaint(Evaluate(text)); }
  std::string_view Text(std::string_view text);

  float Draw(float low, float high) { return random_.Uniform(low, high); }

  // The line that is running: it is named in faults, and its file's names come first.
  Location location() const { return location_; }
  void set_location(Location location) { location_ = location; }

  void Fail(std::string_view message);
  void Fail(const absl::Status& status) { status_.Update(status); }
  // Counts toward the limit on a build's work. False once anything has failed.
  bool Step();
  const absl::Status& status() const { return status_; }

 private:
  struct Variable {
    std::string_view name;
    Value value;
  };

  // Each takes what it reads off the front of `rest`.
  Value ReadBinary(std::string_view& rest, int precedence);
  Value ReadOperand(std::string_view& rest);
  Value ReadLiteral(std::string_view& rest);
  std::vector<Value> ReadArguments(std::string_view& rest, bool spread_palettes);

  const Variable* FindVariable(std::string_view name) const;
  Value Lookup(std::string_view name);
  // A palette's entries, or a material alone. Empty if `name` is neither.
  std::span<const Value> Defined(std::string_view name);
  Paint ReadMaterial(std::span<const std::string_view> words);

  Value Call(std::string_view function, std::span<const Value> arguments);
  // is() and about().
  bool HasAnyWord(std::string_view function, std::span<const Value> arguments);
  Value CallOnPaint(std::string_view function, std::span<const Value> arguments);

  float AsNumber(const Value& value);
  Paint AsPaint(const Value& value);

  const Symbols& symbols_;
  Random random_;
  const Rendition& rendition_;
  bool has_subject_ = false;
  std::vector<Variable> variables_;
  size_t first_visible_ = 0;
  std::map<const Definition*, std::vector<Value>> defined_;
  Location location_;
  absl::Status status_;
  int steps_ = 0;
  int depth_ = 0;
};

}  // namespace diorama::assets
