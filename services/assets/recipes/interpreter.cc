#include "services/assets/recipes/interpreter.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "glm/ext/matrix_transform.hpp"
#include "services/assets/recipes/joints.h"
#include "services/assets/recipes/natural_statements.h"
#include "services/assets/recipes/picture.h"
#include "services/assets/recipes/shape_statements.h"

namespace diorama::assets {
namespace {

// Limits on one build, far above what shipped recipes use.
constexpr size_t kMaxPieces = 20'000;
constexpr size_t kMaxTriangles = 300'000;
constexpr int kMaxImages = 400;
constexpr int64_t kMaxSamples = 200'000'000;
constexpr int kMaxRepeats = 1000;
constexpr int kMaxNesting = 64;
constexpr int kShownLines = 3;

using Block = std::vector<Statement>;

// Words in plain small letters take the capitals of the sign that they go on. Any others are as
// their writer wanted them.
std::string InCaseOf(std::string_view pattern, const std::string& words) {
  const auto is_set = [](char c) { return absl::ascii_isupper(c) || !absl::ascii_isascii(c); };
  const bool is_in_capitals = std::ranges::none_of(pattern, absl::ascii_islower);
  return is_in_capitals && std::ranges::none_of(words, is_set) ? absl::AsciiStrToUpper(words)
                                                               : words;
}

class Interpreter {
 public:
  // Each text of the words `replaced` says what the rendition shows.
  Interpreter(Evaluator evaluator, std::string_view font, std::optional<std::string_view> replaced)
      : evaluator_(std::move(evaluator)), font_(font), replaced_(replaced) {}

  absl::StatusOr<std::vector<Piece>> Build(const Definition& recipe, glm::vec3 size) {
    const Rendition& rendition = evaluator_.rendition();
    Enter(recipe, {.size = size}, {{"v", static_cast<float>(rendition.variant)}});
    if (!rendition.shows.empty() && !largest_text_ && !evaluator_.has_subject()) Caption();
    if (!evaluator_.status().ok()) return evaluator_.status();
    return std::move(pieces_);
  }

  // In place of a build: it paints nothing. Nothing too if the recipe has a fault.
  std::optional<std::string_view> FindLargestText(const Definition& recipe, glm::vec3 size) {
    paints_ = false;
    return Build(recipe, size).ok() ? largest_text_ : std::nullopt;
  }

 private:
  using Bindings = std::vector<std::pair<std::string_view, Value>>;

  // Runs a part or recipe, which sees only `bindings`, its `defaults` and its box.
  void Enter(const Definition& definition, const Frame& box, const Bindings& bindings,
             const std::vector<Argument>& defaults = {}) {
    auto known = bodies_.find(&definition);
    if (known == bodies_.end()) known = bodies_.emplace(&definition, ParseBody(definition)).first;
    if (!known->second.ok()) return evaluator_.Fail(known->second.status());
    const Evaluator::Scope scope(evaluator_, true);
    evaluator_.Set("W", box.size.x);
    evaluator_.Set("H", box.size.y);
    evaluator_.Set("D", box.size.z);
    for (const auto& [name, value] : bindings) evaluator_.Set(name, value);
    const Location caller = evaluator_.location();
    evaluator_.set_location(definition.location);
    for (const auto& [name, text] : defaults) evaluator_.Set(name, evaluator_.Evaluate(text));
    evaluator_.set_location(caller);
    RunIn(*known->second, box);
  }

  // Runs `block` with the variables that describe `box`.
  void RunIn(const Block& block, const Frame& box) {
    const Evaluator::Scope scope(evaluator_);
    evaluator_.Set("w", box.size.x);
    evaluator_.Set("h", box.size.y);
    evaluator_.Set("d", box.size.z);
    evaluator_.Set("L", -box.size.x / 2);
    evaluator_.Set("R", box.size.x / 2);
    evaluator_.Set("B", -box.size.z / 2);
    evaluator_.Set("F", box.size.z / 2);
    Run(block, box);
  }

  void Run(const Block& block, const Frame& frame) {
    if (nesting_ >= kMaxNesting)
      evaluator_.Fail("blocks nest over 64 deep; does a part use itself?");
    if (!evaluator_.Step()) return;
    ++nesting_;
    const Evaluator::Scope scope(evaluator_);
    const Location caller = evaluator_.location();
    bool skipped = false;  // Whether an `else` here would run.
    for (const Statement& statement : block) {
      evaluator_.set_location(statement.location);
      if (!evaluator_.Step()) break;
      Arguments arguments(statement, evaluator_);
      if (statement.verb == "if" || statement.verb == "elif" || statement.verb == "else") {
        const bool holds = statement.verb == "else" || arguments.NextNumber("a condition") != 0;
        const bool reached = statement.verb == "if" || skipped;
        if (arguments.Finish() && reached && holds) Run(statement.body, frame);
        skipped = reached && !holds;
      } else if (!RunBlock(statement, arguments, frame)) {
        if (!statement.body.empty()) {
          evaluator_.Fail(Quoted(statement.verb) + " takes no block; check the indent below it");
        }
        RunSimple(statement, arguments, frame);
      }
    }
    evaluator_.set_location(caller);
    --nesting_;
  }

  // False if the statement is not of a kind that has a block.
  bool RunBlock(const Statement& statement, Arguments& arguments, const Frame& frame) {
    const std::string_view verb = statement.verb;
    const Block& body = statement.body;
    if (verb == "in") {
      const std::optional<Frame> box = arguments.NextBox(frame);
      if (box && arguments.Finish()) RunIn(body, *box);
    } else if (verb == "at") {
      glm::vec3 offset;
      for (int axis = 0; axis < 3; ++axis) offset[axis] = arguments.NextNumber("x, y and z");
      const glm::mat4 moved = glm::translate(frame.transform, offset) * arguments.Rotation();
      if (arguments.Finish()) Run(body, {moved, frame.size});
    } else if (IsMirror(verb)) {
      for (const glm::vec3 flip : {glm::vec3(1, 1, 1), {-1, 1, 1}, {1, 1, -1}, {-1, 1, -1}}) {
        if ((flip.x < 0 && verb == "mz") || (flip.z < 0 && verb == "mx")) continue;
        Run(body, {glm::scale(frame.transform, flip), frame.size});
      }
    } else if (verb == "cols" || verb == "rows" || verb == "ranks") {
      Divide(verb == "cols" ? 0 : verb == "rows" ? 1 : 2, body, arguments, frame);
    } else if (verb == "pack") {
      Pack(body, arguments, frame);
    } else if (verb == "for" || verb == "ring") {
      Repeat(verb == "ring", body, arguments, frame);
    } else if (verb == "picture") {
      Picture(body, arguments, frame);
    } else {
      return false;
    }
    return true;
  }

  void RunSimple(const Statement& statement, Arguments& arguments, const Frame& frame) {
    if (statement.verb == "let") {
      if (!statement.values.empty()) evaluator_.Fail("write name=value, with no spaces");
      for (const auto& [name, text] : statement.options) {
        evaluator_.Set(name, evaluator_.Evaluate(text));
      }
    } else if (statement.verb == "opens") {
      if (std::optional<Piece> leaf = ReadFlap(arguments, evaluator_, frame)) Add(*std::move(leaf));
    } else if (statement.verb == "text") {
      Letter(arguments, frame);
    } else if (IsNaturalShape(statement.verb)) {
      for (Piece& piece : DrawNaturalShape(statement.verb, arguments, evaluator_, frame)) {
        Add(std::move(piece));
      }
    } else if (!IsShape(statement.verb)) {
      CallPart(statement.verb, arguments, frame);
    } else if (std::optional<Piece> piece = DrawShape(statement.verb, arguments, frame)) {
      Add(*std::move(piece));
    }
  }

  int NextCount(Arguments& arguments, int least) {
    const int count = std::max<int>(std::lround(arguments.NextNumber("a count")), least);
    if (count > kMaxRepeats) evaluator_.Fail("a repeat runs over 1,000 times; make it coarser");
    return count;
  }

  // Returns `t`.
  float SetCounter(std::string_view name, int index, int count) {
    evaluator_.Set(name, static_cast<float>(index));
    evaluator_.Set("n", static_cast<float>(count));
    const float t = count == 1 ? 0.5F : static_cast<float>(index) / (count - 1);
    evaluator_.Set("t", t);
    return t;
  }

  // The slice of `box` along `axis` that starts `start` from its low end.
  static Frame Cell(const Frame& box, int axis, float start, float length) {
    glm::vec3 offset(0.0F), size = box.size;
    offset[axis] = axis == 1 ? start : start + (length - size[axis]) / 2;
    size[axis] = length;
    return {glm::translate(box.transform, offset), size};
  }

  void Divide(int axis, const Block& body, Arguments& arguments, const Frame& frame) {
    const int count = NextCount(arguments, 1);
    const std::optional<Frame> box = arguments.NextBox(frame);
    if (!box) return;
    const float whole = box->size[axis], gap = arguments.Option("gap", 0);
    const float length = arguments.Option("size", (whole - gap * (count - 1)) / count);
    for (int i = 0; i < count && length > 0 && arguments.Finish(); ++i) {
      const Evaluator::Scope scope(evaluator_);
      const float t = SetCounter(std::string_view("ijk").substr(axis, 1), i, count);
      RunIn(body, Cell(*box, axis, t * (whole - length), length));
    }
  }

  void Pack(const Block& body, Arguments& arguments, const Frame& frame) {
    const float least = arguments.NextNumber("the least and the most width");
    const float most = arguments.NextNumber("the least and the most width");
    const std::optional<Frame> box = arguments.NextBox(frame);
    if (!box) return;
    const float gap = std::max(arguments.Option("gap", 0), 0.0F);
    if (!(least > 0 && most >= least)) evaluator_.Fail("pack needs widths with 0 < least <= most");
    float start = 0;
    for (int i = 0; start + least <= box->size.x && arguments.Finish(); ++i) {
      const Evaluator::Scope scope(evaluator_);
      const float length = std::min(evaluator_.Draw(least, most), box->size.x - start);
      evaluator_.Set("i", static_cast<float>(i));
      RunIn(body, Cell(*box, 0, start, length));
      start += length + gap;
    }
  }

  void Repeat(bool turning, const Block& body, Arguments& arguments, const Frame& frame) {
    const int count = NextCount(arguments, 0);
    const float arc = turning ? arguments.Option("arc", 360) : 0;
    for (int i = 0; i < count && arguments.Finish(); ++i) {
      const Evaluator::Scope scope(evaluator_);
      SetCounter("i", i, count);
      const float angle = arc >= 360 ? arc * i / count : arc * ((i + 0.5F) / count - 0.5F);
      Run(body, {glm::rotate(frame.transform, glm::radians(angle), {0, 1, 0}), frame.size});
    }
  }

  void Picture(const Block& body, Arguments& arguments, const Frame& frame) {
    const std::optional<Frame> box = arguments.NextBox(frame);
    if (!box) return;
    Paint paint{.roughness = std::clamp(arguments.Option("rough", 0.8F), 0.0F, 1.0F),
                .glow = std::clamp(arguments.Option("glow", 0), 0.0F, 1.0F)};
    if (const std::optional<std::string_view> text = arguments.Option("ink")) {
      const Paint ink = evaluator_.Material(*text);
      paint.srgb = ink.srgb;
      paint.role = ink.role;
    }
    const int pixels = std::clamp(arguments.Option("px", 192), 8.0F, 512.0F);
    if (!arguments.Finish()) return;
    const size_t first = pieces_.size();
    RunIn(body, {.size = {box->size.x, box->size.y, 0.01F}});
    if (!paints_) pieces_.resize(first);
    if (!paints_ || !evaluator_.status().ok()) return;
    Image image = PaintPicture(std::span(pieces_).subspan(first), box->size, pixels, samples_left_);
    if (samples_left_ < 0) evaluator_.Fail("the pictures take too long to paint; lower their px=");
    pieces_.resize(first);
    AddImage(*box, paint, std::move(image));
  }

  void Letter(Arguments& arguments, const Frame& frame) {
    const Paint ink = arguments.NextMaterial();
    const std::string_view words = evaluator_.Text(arguments.Next("words in quotes"));
    const std::optional<Frame> box = arguments.NextBox(frame);
    const int lines = std::clamp(arguments.Option("lines", 1), 1.0F, 12.0F);
    if (!box || !arguments.Finish()) return;
    if (const float area = box->size.x * box->size.y; area > largest_text_area_) {
      largest_text_area_ = area;
      largest_text_ = words;
    }
    if (words != replaced_) return AddText(*box, ink, words, lines);
    AddText(*box, ink, InCaseOf(words, evaluator_.rendition().shows), std::max(lines, kShownLines));
  }

  void AddText(const Frame& box, Paint ink, std::string_view words, int lines) {
    if (!paints_ || font_.empty() || words.empty()) return;
    absl::StatusOr<Image> image = Lettering(words, font_, box.size, lines);
    if (!image.ok()) return evaluator_.Fail(image.status());
    ink.role = {};
    AddImage(box, ink, *std::move(image));
  }

  // A band across the foot of the largest picture.
  void Caption() {
    constexpr float kBandShare = 0.24F;
    const auto area = [](const Piece& piece) {
      return piece.image ? piece.size.x * piece.size.y : 0;
    };
    const auto picture = std::ranges::max_element(pieces_, {}, area);
    if (picture == pieces_.end() || !picture->image) return;
    const Frame band{glm::translate(picture->transform, {0, -picture->size.y / 2, 0}),
                     picture->size * glm::vec3(1, kBandShare, 1)};
    const float glow = picture->paint.glow;
    Piece ground = PieceIn(band, {.srgb = glm::vec3(0.12F)});
    ground.shape = Flat(band.size);
    Add(std::move(ground));
    AddText(band, {.srgb = glm::vec3(0.95F), .glow = glow}, evaluator_.rendition().shows,
            kShownLines);
  }

  void CallPart(std::string_view name, Arguments& arguments, const Frame& frame) {
    const RecipeFile* file = evaluator_.location().file;
    const Symbols& symbols = evaluator_.symbols();
    const Definition* part = symbols.parts.Find(name, file);
    const Definition* called = part != nullptr ? part : symbols.recipes.Find(name, file);
    if (called == nullptr) {
      return evaluator_.Fail(Quoted(name) + " is no statement, part or recipe; check the spelling");
    }
    Bindings bindings = {{"v", evaluator_.Number(arguments.Option("v").value_or("v"))}};
    const std::vector<std::string_view> heading = SplitTokens(called->heading);
    std::vector<Argument> defaults;
    for (size_t i = 1; part != nullptr && i < heading.size(); ++i) {
      const Argument parameter = SplitArgument(heading[i]);
      if (parameter.name.empty()) {
        bindings.emplace_back(heading[i], evaluator_.Evaluate(arguments.Next(heading[i])));
      } else if (const std::optional<std::string_view> text = arguments.Option(parameter.name)) {
        bindings.emplace_back(parameter.name, evaluator_.Evaluate(*text));
      } else {
        defaults.push_back(parameter);
      }
    }
    const std::optional<Frame> box = arguments.NextBox(frame);
    if (box && arguments.Finish()) Enter(*called, *box, bindings, defaults);
  }

  void AddImage(const Frame& box, const Paint& paint, Image image) {
    if (++images_ > kMaxImages) evaluator_.Fail("the recipe has over 400 pictures and texts");
    Piece piece = PieceIn(box, paint);
    piece.shape = Flat(box.size);
    piece.image = std::make_shared<const Image>(std::move(image));
    Add(std::move(piece));
  }

  void Add(Piece piece) {
    triangles_ += piece.shape.indices.size() / 3;
    pieces_.push_back(std::move(piece));
    if (pieces_.size() > kMaxPieces || triangles_ > kMaxTriangles) {
      evaluator_.Fail("the recipe draws over 20,000 shapes or 300,000 triangles; repeat less");
    }
  }

  Evaluator evaluator_;
  std::string_view font_;
  std::optional<std::string_view> replaced_;
  std::optional<std::string_view> largest_text_;
  float largest_text_area_ = 0;
  std::map<const Definition*, absl::StatusOr<Block>> bodies_;
  std::vector<Piece> pieces_;
  size_t triangles_ = 0;
  int64_t samples_left_ = kMaxSamples;
  bool paints_ = true;
  int images_ = 0;
  int nesting_ = 0;
};

}  // namespace

absl::StatusOr<std::vector<Piece>> RunRecipe(const Definition& recipe, glm::vec3 size,
                                             const Evaluator& evaluator, std::string_view font) {
  const std::optional<std::string_view> replaced =
      evaluator.rendition().shows.empty()
          ? std::nullopt
          : Interpreter(evaluator, font, std::nullopt).FindLargestText(recipe, size);
  return Interpreter(evaluator, font, replaced).Build(recipe, size);
}

}  // namespace diorama::assets
