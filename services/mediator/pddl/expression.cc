#include "services/mediator/pddl/expression.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/status.h"

namespace diorama::pddl {
namespace {

using absl::string_view;

// Of a block of code in Markdown.
bool IsFence(string_view text) {
  return absl::StartsWith(text, "```") || absl::StartsWith(text, "~~~");
}

// What may stand before a step: "3:", "1)", "- `", "**Step 2.**".
bool IsStepLabel(string_view text) {
  constexpr char kMarks[] = "0123456789.:[])*-+>|#,` \t";
  const size_t word = text.find_first_not_of(kMarks);
  return word == text.npos || (absl::StartsWith(text.substr(word), "step") &&
                               text.find_first_not_of(kMarks, word + 4) == text.npos);
}

class Scanner {
 public:
  Scanner(const Source& source, std::string text, Contents contents)
      : source_(source), text_(std::move(text)), contents_(contents) {
    // With nothing of the kind in it, the error is about what the text does have.
    if (!absl::StrContains(text_, contents == Contents::kPlan ? "(" : "define")) {
      contents_ = Contents::kOneCall;
    }
    for (const string_view line : absl::StrSplit(text_, '\n')) {
      fences_ += IsFence(absl::StripLeadingAsciiWhitespace(line)) ? 1 : 0;
    }
  }

  absl::StatusOr<Expression> ReadAll() {
    open_.push_back(Here());
    for (size_t parts = 0; SkipBlanks();) {
      if (open_.size() > 1 && IsFence(Rest())) break;
      if (open_.size() == 1 && text_[at_] != ')' && (SkipProse() || SkipAroundSteps())) continue;
      if (text_[at_] != ')' && ++parts > kMaxParts) {
        return Invalid(Here().Place(), "the file has over ", kMaxParts,
                       " words and lists; make the task smaller");
      }
      RETURN_IF_ERROR(text_[at_] == '(' ? Open() : text_[at_] == ')' ? Close() : ReadWord());
    }
    if (open_.size() > 1) {
      return Invalid(Unclosed().Place(), "this \"(\" is never closed; add the missing \")\"");
    }
    return std::move(open_[0]);
  }

 private:
  Expression Here() const { return {.source = &source_, .line = line_, .column = column_}; }

  // A section that has swallowed the next one is likelier at fault than the "(define" around both.
  const Expression& Unclosed() const {
    for (const Expression& section : open_.back().items) {
      for (const Expression& item : section.items) {
        if (item.Head().starts_with(':')) return section;
      }
    }
    return open_.back();
  }

  void Advance() {
    const char letter = text_[at_++];
    if (letter == '\n' || (letter == '\r' && text_[at_] != '\n')) {
      ++line_;
      column_ = 1;
    } else if ((text_[at_] & 0xC0) != 0x80) {
      ++column_;
    }
  }

  string_view Rest() const { return string_view(text_).substr(at_); }

  string_view Before(string_view ends) const {
    return Rest().substr(0, Rest().find_first_of(ends));
  }

  // False if `part` is empty.
  bool Skip(string_view part) {
    for (size_t i = 0; i < part.size(); ++i) Advance();
    return !part.empty();
  }

  // False at the end of the text.
  bool SkipBlanks() {
    while (absl::ascii_isspace(text_[at_]) || text_[at_] == ';') {
      Skip(text_[at_] == ';' ? Before("\r\n") : Rest().substr(0, 1));
    }
    return at_ < text_.size();
  }

  // Up to the next definition or line. What looks like the rest of a definition that was closed too
  // soon is no prose, and a "(define" in a sentence beside a block of code is no definition.
  bool SkipProse() {
    const auto at_definition = [&] { return absl::StartsWith(Rest(), "(define"); };
    const char next = text_[at_ + 1];
    if (contents_ != Contents::kDefinitions || text_[at_] == ':' || at_definition() ||
        (text_[at_] == '(' && (fences_ == 0 || next == ':' || absl::ascii_isspace(next)))) {
      return false;
    }
    if (fences_ > 0 && !IsFence(Rest())) return Skip(Before("\r\n"));
    while (Skip(Before("\r\n(")) || (text_[at_] == '(' && !at_definition() && Skip("("))) {
    }
    return true;
  }

  // Labels, remarks after a step, headings, sentences, and all that is outside blocks of code.
  bool SkipAroundSteps() {
    if (contents_ != Contents::kPlan) return false;
    const string_view words = Before("\r\n(;");
    if (IsFence(words)) {
      in_fence_ = !in_fence_;
      return Skip(words);
    }
    if (fences_ > 1 && !in_fence_) return Skip(Before("\r\n"));
    const std::vector<Expression>& steps = open_[0].items;
    if (IsStepLabel(words) || (!steps.empty() && steps.back().line == line_)) return Skip(words);
    const string_view line = absl::StripTrailingAsciiWhitespace(Before("\r\n"));
    const bool is_sentence =
        !absl::StrContains(line, '(') && absl::StrContains(".!?*", line.back());
    return (is_sentence || line.front() == '#' || line.back() == ':') && Skip(line);
  }

  absl::Status Open() {
    if (open_.size() > kMaxNesting) {
      return Invalid(Here().Place(), "lists are nested over ", kMaxNesting,
                     " deep; flatten the formula, or close what is open");
    }
    open_.push_back(Here());
    Advance();
    return absl::OkStatus();
  }

  absl::Status Close() {
    if (open_.size() == 1) {
      return Invalid(Here().Place(),
                     "this \")\" closes nothing; remove it, or an extra one before it");
    }
    open_[open_.size() - 2].items.push_back(std::move(open_.back()));
    open_.pop_back();
    Advance();
    return absl::OkStatus();
  }

  bool AtEndOfWord() const {
    return at_ == text_.size() || absl::ascii_isspace(text_[at_]) ||
           absl::StrContains("();?", text_[at_]);
  }

  absl::Status ReadWord() {
    Expression word = Here();
    do {
      if (absl::ascii_iscntrl(text_[at_])) {
        return Invalid(Here().Place(),
                       "this is a control character; is the file PDDL, saved as plain text?");
      }
      if (word.word.size() == kMaxNameBytes) {
        return Invalid(word.Place(), "this name is over ", kMaxNameBytes, " bytes; shorten it");
      }
      word.word += text_[at_];
      Advance();
    } while (!AtEndOfWord());
    open_.back().items.push_back(std::move(word));
    return absl::OkStatus();
  }

  const Source& source_;
  const std::string text_;
  Contents contents_;
  int fences_ = 0;
  bool in_fence_ = false;
  size_t at_ = 0;
  int line_ = 1;
  int column_ = 1;
  std::vector<Expression> open_;
};

void AppendVerbatim(const Expression& expression, std::string& text) {
  text += expression.IsList() ? "(" : expression.word;
  for (const Expression& item : expression.items) {
    if (&item != expression.items.data()) text += " ";
    AppendVerbatim(item, text);
  }
  if (expression.IsList()) text += ")";
}

// `quantifiers` are the lists of variables that are in scope.
void AppendPatternUnder(std::vector<const Expression*> quantifiers, const Expression& goal,
                        Atom& intention,
                        absl::FunctionRef<std::string(const Expression&)> read_term) {
  std::string& pattern = intention.predicate;
  pattern += goal.Head();
  if (goal.IsQuantifier()) quantifiers.push_back(&goal.items[1]);
  for (const Expression& item : goal.Tail()) {
    const auto declares = [&](const Expression* variables) {
      return variables == &item ||
             (item.IsVariable() &&
              std::ranges::count(variables->items, item.word, &Expression::word) > 0);
    };
    pattern += " ";
    if (std::ranges::any_of(quantifiers, declares)) {
      AppendVerbatim(item, pattern);
    } else if (item.IsList()) {
      pattern += "(";
      AppendPatternUnder(quantifiers, item, intention, read_term);
      pattern += ")";
    } else {
      pattern += "%";
      intention.arguments.push_back(read_term(item));
    }
  }
}

}  // namespace

const std::string& Expression::Head() const {
  static const auto* const kNone = new std::string;
  return items.empty() ? *kNone : items[0].word;
}

std::string Expression::Place() const {
  return absl::StrCat(source->name, ":", line, ":", column, ": ");
}

bool Expression::IsCall() const {
  const auto is_plain = [](const Expression& item) {
    return item.word.find('%') == std::string::npos && (!item.IsList() || item.Head() == "either");
  };
  if (IsQuantifier()) return std::ranges::all_of(items[1].items, is_plain) && items[2].IsCall();
  return !Head().empty() && is_plain(items[0]) &&
         std::ranges::all_of(Tail(), [](auto& item) { return !item.IsList() || item.IsCall(); });
}

void AppendPattern(const Expression& goal, Atom& intention,
                   absl::FunctionRef<std::string(const Expression&)> read_term) {
  AppendPatternUnder({}, goal, intention, read_term);
}

absl::StatusOr<Expression> ReadExpressions(const Source& source, Contents contents) {
  if (source.text.size() > kMaxSourceBytes) {
    return Invalid(source.name, ": is over ", kMaxSourceBytes >> 20, " MB; make the task smaller");
  }
  ASSIGN_OR_RETURN(std::string text, PlainText(source));
  return Scanner(source, std::move(text), contents).ReadAll();
}

}  // namespace diorama::pddl
