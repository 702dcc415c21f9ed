#include "services/assets/recipes/source.h"

#include <algorithm>
#include <string>

#include "common/status.h"

namespace diorama::assets {
namespace {

constexpr std::string_view kSpace = " \t\r";
// Shipped recipes nest under ten deep; the limit keeps recursion within a thread's stack.
constexpr size_t kMaxNesting = 32;

std::string_view TakeLine(std::string_view& text) {
  const size_t end = std::min(text.find('\n'), text.size());
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(std::min(end + 1, text.size()));
  return line.substr(0, line.find_last_not_of(kSpace) + 1);
}

bool IsBlank(std::string_view line) {
  const size_t first = line.find_first_not_of(kSpace);
  return first == std::string_view::npos || line[first] == '#';
}

// A list of statements that later lines can join.
struct Block {
  size_t indent;  // Of the line that opened it.
  std::vector<Statement>* statements;
  size_t nesting;
};

// Adds one line's statements to `block`, and returns the block that lines below it would be in.
absl::StatusOr<Block> ParseLine(std::string_view line, Location location, Block block) {
  Statement* open = nullptr;
  for (const std::string_view word : SplitTokens(line)) {
    if (word == "|" || word == ";") {
      if (open == nullptr) return ErrorAt(location, "put a statement before " + Quoted(word));
      if (word == "|") block = {0, &open->body, block.nesting + 1};
      open = nullptr;
    } else if (open == nullptr || IsMirror(open->verb)) {
      if (open != nullptr) block = {0, &open->body, block.nesting + 1};
      open = &block.statements->emplace_back(Statement{location, word});
    } else if (const Argument argument = SplitArgument(word); argument.name.empty()) {
      open->values.push_back(word);
    } else {
      open->options.push_back(argument);
    }
    if (block.nesting > kMaxNesting) {
      return ErrorAt(location, "blocks nest over 32 deep; move the inner ones to a part");
    }
  }
  if (open == nullptr) return ErrorAt(location, "the line ends where a statement should be");
  return Block{line.find_first_not_of(kSpace), &open->body, block.nesting + 1};
}

}  // namespace

absl::Status ErrorAt(Location location, std::string_view message) {
  return Invalid(location.file->path, ":", location.line, ": ", std::string(message));
}

absl::Status SplitDefinitions(const RecipeFile& file, std::vector<Definition>& all) {
  std::string_view rest = file.text;
  if (rest.size() > kMaxRecipeFileBytes)
    return ErrorAt({&file, 1}, "the file is over 4 MB; split it");
  if (rest.starts_with("\xEF\xBB\xBF")) rest.remove_prefix(3);
  bool has_format = false;
  for (Location location{&file, 1}; !rest.empty(); ++location.line) {
    const std::string_view line = TakeLine(rest);
    if (IsBlank(line)) continue;
    if (!has_format) {
      if (line != "format: 1") return ErrorAt(location, "the first line must be \"format: 1\"");
      has_format = true;
    } else if (kSpace.find(line.front()) == std::string_view::npos) {
      const std::string_view keyword = line.substr(0, line.find_first_of(kSpace));
      const size_t heading = std::min(line.find_first_not_of(kSpace, keyword.size()), line.size());
      all.push_back({location, keyword, line.substr(heading), rest.substr(0, 0)});
    } else if (all.empty() || all.back().location.file != &file) {
      return ErrorAt(location, "an indented line needs a \"recipe\" or \"part\" line above it");
    } else {
      std::string_view& body = all.back().body;
      body = {body.begin(), line.end()};
    }
  }
  return absl::OkStatus();
}

size_t FindOutside(std::string_view text, std::string_view signs) {
  int depth = 0;
  bool quoted = false;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') quoted = !quoted;
    if (quoted) continue;
    depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
    if (depth <= 0 && std::ranges::count(signs, text[i]) > 0) return i;
  }
  return std::string_view::npos;
}

std::vector<std::string_view> SplitTokens(std::string_view text) {
  std::vector<std::string_view> words;
  for (size_t start = 0; (start = text.find_first_not_of(kSpace, start)) != text.npos;) {
    const std::string_view rest = text.substr(start);
    start += words.emplace_back(rest.substr(0, FindOutside(rest, kSpace))).size();
  }
  return words;
}

Argument SplitArgument(std::string_view word) {
  const size_t end = std::ranges::find_if_not(word, IsNameCharacter) - word.begin();
  const std::string_view rest = word.substr(end);
  if (end == 0 || !rest.starts_with('=') || rest.starts_with("==")) return {{}, word};
  return {word.substr(0, end), rest.substr(1)};
}

absl::StatusOr<std::vector<Statement>> ParseBody(const Definition& definition) {
  std::vector<Statement> statements;
  std::vector<Block> blocks = {{0, &statements, 0}};
  Location location = definition.location;
  for (std::string_view rest = definition.body; !rest.empty();) {
    const std::string_view line = TakeLine(rest);
    ++location.line;
    if (IsBlank(line)) continue;
    while (blocks.back().indent >= line.find_first_not_of(kSpace)) blocks.pop_back();
    ASSIGN_OR_RETURN(const Block inner, ParseLine(line, location, blocks.back()));
    blocks.push_back(inner);
  }
  return statements;
}

}  // namespace diorama::assets
