#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/utf8.h"

namespace diorama::assets {

// The text of recipe files, cut into definitions and statements. Every view points into the file.

inline constexpr size_t kMaxRecipeFileBytes = size_t{4} << 20;

struct RecipeFile {
  std::string path;  // For messages.
  std::string text;
};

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

// Checks the file's format line, and adds its definitions to `all`.
absl::Status SplitDefinitions(const RecipeFile& file, std::vector<Definition>& all);

// The first of `signs` that is outside quotes and brackets, or npos.
size_t FindOutside(std::string_view text, std::string_view signs);

// Splits at spaces that are outside quotes and brackets.
std::vector<std::string_view> SplitTokens(std::string_view text);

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

inline bool IsNameCharacter(char c) { return absl::ascii_isalnum(c) || c == '_'; }

inline bool IsMirror(std::string_view verb) {
  return verb == "mx" || verb == "mz" || verb == "mxz";
}

// Definitions by name. Where several files define one name, a file sees its own, and any other
// file sees the first.
class SymbolTable {
 public:
  // `definition` must outlive the table. Refuses a name that its file has already defined.
  absl::Status Add(std::string_view name, const Definition& definition) {
    if (const Definition* known = Find(name, definition.location.file);
        known != nullptr && known->location.file == definition.location.file) {
      return ErrorAt(definition.location,
                     absl::StrCat("line ", known->location.line, " already defines ", Quoted(name),
                                  "; rename or remove one"));
    }
    definitions_[std::string(name)].push_back(&definition);
    return absl::OkStatus();
  }

  // Null if there is none.
  const Definition* Find(std::string_view name, const RecipeFile* from) const {
    const auto named = definitions_.find(absl::string_view(name.data(), name.size()));
    if (named == definitions_.end()) return nullptr;
    for (const Definition* each : named->second) {
      if (each->location.file == from) return each;
    }
    return named->second.front();
  }

 private:
  absl::flat_hash_map<std::string, std::vector<const Definition*>> definitions_;
};

struct Symbols {
  SymbolTable parts;
  SymbolTable recipes;  // As statements call them: dining_table@medieval.
  SymbolTable values;   // Materials and palettes.
};

}  // namespace diorama::assets
