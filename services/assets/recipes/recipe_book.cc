#include "services/assets/recipes/recipe_book.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <mutex>
#include <utility>

#include "common/status_macros.h"
#include "services/assets/recipes/assembly.h"
#include "services/assets/recipes/evaluator.h"
#include "services/assets/recipes/interpreter.h"

namespace diorama::assets {
namespace {

// Raise it with any change to the code that gives the same text another mesh.
constexpr std::string_view kInterpreterVersion = "2";
// Metres.
constexpr float kSmallest = 0.0005F;
constexpr float kLargest = 100;
constexpr int kMaxVariants = 64;

bool IsUsable(glm::vec3 size) {
  const auto fits = [](float side) { return side >= kSmallest && side <= kLargest; };
  return fits(size.x) && fits(size.y) && fits(size.z);
}

std::vector<std::string_view> Split(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (size_t start = 0; start <= text.size();) {
    const size_t end = std::min(text.find(separator, start), text.size());
    fields.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return fields;
}

// In lower case, with single spaces.
std::string PlainName(std::string_view text) {
  std::string name;
  for (const std::string_view word : SplitWords(text)) {
    if (!name.empty()) name += ' ';
    for (const unsigned char c : word) name += static_cast<char>(std::tolower(c));
  }
  return name;
}

template <typename Number>
bool Read(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size();
}

bool ReadField(const std::vector<std::string_view>& words, Recipe& recipe) {
  if (words.size() < 2) return false;
  if (words[0] == "style") {
    for (size_t i = 1; i < words.size(); ++i) recipe.styles.push_back(PlainName(words[i]));
    return true;
  }
  if (words[0] == "size" && words.size() == 4) {
    return Read(words[1], recipe.size.x) && Read(words[2], recipe.size.y) &&
           Read(words[3], recipe.size.z);
  }
  if (words.size() != 2) return false;
  if (words[0] == "variants") {
    return Read(words[1], recipe.variants) && recipe.variants >= 1 &&
           recipe.variants <= kMaxVariants;
  }
  recipe.set = words[1];
  return words[0] == "set";
}

absl::StatusOr<Recipe> ReadHeading(const Definition& definition) {
  Recipe recipe;
  const std::vector<std::string_view> fields = Split(definition.heading, '|');
  for (const std::string_view name : Split(fields.front(), ',')) {
    recipe.names.push_back(PlainName(name));
    if (recipe.names.back().empty()) {
      return ErrorAt(definition.location, "a name is empty; write \"recipe name, other name\"");
    }
  }
  for (size_t i = 1; i < fields.size(); ++i) {
    if (!ReadField(SplitWords(fields[i]), recipe)) {
      return ErrorAt(definition.location,
                     Quoted(PlainName(fields[i])) +
                         " should be size W H D, style WORDS, variants 1 to 64, or set WORD");
    }
  }
  if (!IsUsable(recipe.size)) {
    return ErrorAt(definition.location, "add \"| size W H D\", each from 0.0005 to 100 metres");
  }
  recipe.id = recipe.names.front() + (recipe.styles.empty() ? "" : "/" + recipe.styles.front());
  if (recipe.set.empty()) recipe.set = recipe.id;
  return recipe;
}

// How a statement names the recipe.
std::string VerbOf(std::string id) {
  for (char& c : id) c = c == '/' ? '@' : IsNameCharacter(c) ? c : '_';
  return id;
}

// Adds each definition that a word of `text` could name.
void AddMentioned(std::string_view text, const RecipeFile* file, const Symbols& symbols,
                  std::vector<const Definition*>& found) {
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && (IsNameCharacter(text[end]) || text[end] == '@')) ++end;
    if (end == start) continue;
    for (const SymbolTable* table : {&symbols.parts, &symbols.recipes, &symbols.values}) {
      const Definition* definition = table->Find(text.substr(start, end - start), file);
      if (definition == nullptr) continue;
      if (std::ranges::find(found, definition) == found.end()) found.push_back(definition);
    }
  }
}

}  // namespace

struct RecipeBook::Contents {
  std::vector<RecipeFile> files;
  std::string font;
  std::vector<Definition> definitions;
  Symbols symbols;
  std::vector<Recipe> recipes;
  std::vector<const Definition*> sources;  // One for each recipe.
  std::map<std::string, size_t, std::less<>> index_of_id;
  // Every scene asks for dozens, and finding what a recipe uses costs more than choosing it.
  mutable std::mutex mutex;
  mutable std::map<std::string, std::string> fingerprints;

  absl::Status Add(const Definition& definition) {
    const std::string_view keyword = definition.keyword;
    if (keyword == "recipe") {
      ASSIGN_OR_RETURN(Recipe recipe, ReadHeading(definition));
      RETURN_IF_ERROR(symbols.recipes.Add(VerbOf(recipe.id), definition));
      const size_t index = index_of_id.try_emplace(recipe.id, recipes.size()).first->second;
      recipes.resize(index_of_id.size());
      sources.resize(index_of_id.size());
      recipes[index] = std::move(recipe);
      sources[index] = &definition;
      return absl::OkStatus();
    }
    if (keyword != "part" && keyword != "material" && keyword != "palette") {
      return ErrorAt(definition.location,
                     "start with recipe, part, material or palette, or indent "
                     "the line if it is a statement");
    }
    const std::string_view name =
        definition.heading.substr(0, definition.heading.find_first_of(" \t"));
    if (name.empty() || !std::ranges::all_of(name, IsNameCharacter)) {
      return ErrorAt(definition.location, "give it a name of letters, digits and _");
    }
    return (keyword == "part" ? symbols.parts : symbols.values).Add(name, definition);
  }

  const Definition* SourceOf(const Recipe& recipe) const {
    const auto found = index_of_id.find(recipe.id);
    return found == index_of_id.end() ? nullptr : sources[found->second];
  }
};

RecipeBook::RecipeBook(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

absl::StatusOr<RecipeBook> RecipeBook::Parse(std::vector<RecipeFile> files, std::string font) {
  auto contents = std::make_shared<Contents>();
  contents->files = std::move(files);
  contents->font = std::move(font);
  for (const RecipeFile& file : contents->files) {
    ASSIGN_OR_RETURN(const std::vector<Definition> found, SplitDefinitions(file));
    contents->definitions.insert(contents->definitions.end(), found.begin(), found.end());
  }
  for (const Definition& definition : contents->definitions) {
    RETURN_IF_ERROR(contents->Add(definition));
  }
  return RecipeBook(std::move(contents));
}

const std::vector<Recipe>& RecipeBook::recipes() const { return contents_->recipes; }

const Recipe* RecipeBook::Find(std::string_view id) const {
  const auto found = contents_->index_of_id.find(id);
  return found == contents_->index_of_id.end() ? nullptr : &contents_->recipes[found->second];
}

std::string RecipeBook::Fingerprint(const Recipe& recipe) const {
  const std::lock_guard lock(contents_->mutex);
  std::string& text = contents_->fingerprints[recipe.id];
  if (!text.empty()) return text;
  text = std::string(kInterpreterVersion) + (contents_->font.empty() ? "\n" : "f\n");
  std::vector<const Definition*> used;
  if (const Definition* source = contents_->SourceOf(recipe)) used.push_back(source);
  for (size_t i = 0; i < used.size(); ++i) {
    const Definition& definition = *used[i];
    text.append(definition.heading).append("\n").append(definition.body).append("\n");
    if (definition.keyword != "recipe") {
      AddMentioned(definition.heading, definition.location.file, contents_->symbols, used);
    }
    AddMentioned(definition.body, definition.location.file, contents_->symbols, used);
  }
  return text;
}

absl::StatusOr<Mesh> RecipeBook::Build(const Recipe& recipe, glm::vec3 size, int variant) const {
  const Definition* source = contents_->SourceOf(recipe);
  if (source == nullptr) return absl::NotFoundError("there is no recipe " + Quoted(recipe.id));
  if (!IsUsable(size)) {
    return absl::InvalidArgumentError("each side of " + Quoted(recipe.id) +
                                      " must be from 0.0005 to 100 metres");
  }
  variant = (variant % recipe.variants + recipe.variants) % recipe.variants;
  const Order order{size, variant, Random(variant, recipe.id), contents_->font};
  ASSIGN_OR_RETURN(const std::vector<Piece> pieces, RunRecipe(*source, contents_->symbols, order));
  std::optional<Mesh> mesh = Assemble(pieces, size);
  if (!mesh) return ErrorAt(source->location, "the recipe draws nothing solid; give it a box");
  return *std::move(mesh);
}

}  // namespace diorama::assets
