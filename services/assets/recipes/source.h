#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "services/assets/recipes/recipe_book.h"

namespace diorama::assets {

// The text of recipe files, cut into definitions and statements. Every view points into the file.

struct Location {
  const RecipeFile* file = nullptr;
  int line = 0;
};

// INVALID_ARGUMENT, as "path:line: message".
absl::Status ErrorAt(Location location, std::string_view message);

// An unindented line and the indented lines below it.
struct Definition {
  Location location;
  std::string_view keyword;  // recipe, part, material or palette.
  std::string_view heading;  // The rest of the first line.
  std::string_view body;
};

// Checks the file's format line.
absl::StatusOr<std::vector<Definition>> SplitDefinitions(const RecipeFile& file);

// Splits at spaces that are outside quotes and brackets.
std::vector<std::string_view> SplitWords(std::string_view text);

// `name=value`; any other word has an empty name.
struct Argument {
  std::string_view name;
  std::string_view text;
};

Argument SplitArgument(std::string_view word);

struct Statement {
  Location location;
  std::string_view verb;
  std::vector<std::string_view> values;
  std::vector<Argument> options;
  std::vector<Statement> body;  // What follows a `|`, or is indented below.
};

absl::StatusOr<std::vector<Statement>> ParseBody(const Definition& definition);

inline bool IsNameCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

}  // namespace diorama::assets
