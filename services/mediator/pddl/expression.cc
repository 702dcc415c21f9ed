#include "services/mediator/pddl/expression.h"

#include <string_view>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "common/utf8.h"

namespace diorama::pddl {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr char kDosEndOfFile = '\x1A';

class Scanner {
 public:
  explicit Scanner(const Source& source) : source_(source), text_(DecodeText(source.text)) {}

  absl::StatusOr<Expression> ReadAll() {
    open_.push_back(Here());
    for (size_t parts = 0; SkipBlanks();) {
      if (text_[at_] != ')' && ++parts > kMaxParts) {
        return Fail(Here(), absl::StrCat("the file has over ", kMaxParts,
                                         " words and lists; make the task smaller"));
      }
      RETURN_IF_ERROR(text_[at_] == '(' ? Open() : text_[at_] == ')' ? Close() : ReadWord());
    }
    if (open_.size() > 1) {
      return Fail(Unclosed(), "this \"(\" is never closed; add the missing \")\"");
    }
    return std::move(open_[0]);
  }

 private:
  static absl::Status Fail(const Expression& at, const std::string& message) {
    return absl::InvalidArgumentError(at.Place() + message);
  }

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

  size_t BlankSize() const {
    if (absl::ascii_isspace(text_[at_]) || text_[at_] == kDosEndOfFile) return 1;
    return std::string_view(text_).substr(at_).starts_with(kNoBreakSpace) ? 2 : 0;
  }

  // False at the end of the text.
  bool SkipBlanks() {
    while (at_ < text_.size()) {
      if (text_[at_] == ';') {
        while (at_ < text_.size() && text_[at_] != '\n' && text_[at_] != '\r') ++at_;
        continue;
      }
      size_t size = BlankSize();
      if (size == 0) return true;
      while (size-- > 0) Advance();
    }
    return false;
  }

  absl::Status Open() {
    if (open_.size() > kMaxNesting) {
      return Fail(Here(), absl::StrCat("lists are nested over ", kMaxNesting,
                                       " deep; flatten the formula, or close what is open"));
    }
    open_.push_back(Here());
    Advance();
    return absl::OkStatus();
  }

  absl::Status Close() {
    if (open_.size() == 1) {
      return Fail(Here(), "this \")\" closes nothing; remove it, or an extra one before it");
    }
    open_[open_.size() - 2].items.push_back(std::move(open_.back()));
    open_.pop_back();
    Advance();
    return absl::OkStatus();
  }

  bool AtEndOfWord() const {
    return at_ == text_.size() || BlankSize() > 0 ||
           std::string_view("();?").find(text_[at_]) != std::string_view::npos;
  }

  absl::Status ReadWord() {
    Expression word = Here();
    do {
      if (absl::ascii_iscntrl(text_[at_])) {
        return Fail(Here(), "this is a control character; is the file PDDL, saved as plain text?");
      }
      if (word.word.size() == kMaxNameBytes) {
        return Fail(word, absl::StrCat("this name is over ", kMaxNameBytes, " bytes; shorten it"));
      }
      word.word += absl::ascii_tolower(text_[at_]);
      Advance();
    } while (!AtEndOfWord());
    open_.back().items.push_back(std::move(word));
    return absl::OkStatus();
  }

  const Source& source_;
  const std::string text_;
  size_t at_ = 0;
  int line_ = 1;
  int column_ = 1;
  std::vector<Expression> open_;
};

}  // namespace

const std::string& Expression::Head() const {
  static const auto* const kNone = new std::string;
  return items.empty() ? *kNone : items[0].word;
}

std::string Expression::Place() const {
  return absl::StrCat(source->name, ":", line, ":", column, ": ");
}

absl::StatusOr<Expression> ReadExpressions(const Source& source) {
  if (source.text.size() > kMaxSourceBytes) {
    return absl::InvalidArgumentError(absl::StrCat(source.name, ": is over ", kMaxSourceBytes >> 20,
                                                   " MB; make the task smaller"));
  }
  return Scanner(source).ReadAll();
}

}  // namespace diorama::pddl
