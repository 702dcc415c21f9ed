// The parenthesised lists that PDDL is made of, with their places in the file.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "absl/types/span.h"
#include "services/mediator/pddl/reader.h"

namespace diorama::pddl {

// Every walk of a formula recurses, so this bounds the stack.
inline constexpr size_t kMaxNesting = 200;
inline constexpr size_t kMaxNameBytes = 500;
// Words and lists in a file, and parts of formulas once effects are flattened.
inline constexpr size_t kMaxParts = 4'000'000;

struct Expression {
  // In lower case. Empty for a list.
  std::string word;
  std::vector<Expression> items;
  const Source* source = nullptr;
  int line = 1;
  int column = 1;

  bool IsList() const { return word.empty(); }
  bool IsVariable() const { return word.starts_with('?'); }
  // "(exists (…) …)" or "(forall (…) …)".
  bool IsQuantifier() const {
    return (Head() == "exists" || Head() == "forall") && items.size() == 3 && items[1].IsList();
  }
  // "(intends who (…))" or "(delegated who (…) to-whom)".
  bool IsIntention() const {
    return items.size() == (Head() == "delegated" ? 4 : 3) && items[2].IsList() &&
           (Head() == "intends" || Head() == "delegated");
  }
  // Whether AppendPattern() can take it: each list in it starts with a name.
  bool IsCall() const;
  // The first word of a list; empty if there is none.
  const std::string& Head() const;
  // The items of a list, after the first.
  absl::Span<const Expression> Tail() const {
    return absl::MakeSpan(items).subspan(items.empty() ? 0 : 1);
  }
  // "file:line:column: ", to start a message with.
  std::string Place() const;
};

// Adds the list `goal` to the pattern and the arguments of `intention`: see Atom. What a
// quantifier in it binds is part of the pattern.
void AppendPattern(const Expression& goal, Atom& intention,
                   absl::FunctionRef<std::string(const Expression&)> read_term);

// What a text is meant to hold. What a chat or a page puts around that is passed over.
enum class Contents { kDefinitions, kPlan, kOneCall };

// All that is in `source`, as one list, which points to `source`.
absl::StatusOr<Expression> ReadExpressions(const Source& source, Contents contents);

// The text of `source` in lower case, without what word processors, PDFs, web pages and mail do to
// it: typographic dashes and spaces, invisible marks, and a margin of line numbers or ">".
absl::StatusOr<std::string> PlainText(const Source& source);

}  // namespace diorama::pddl
