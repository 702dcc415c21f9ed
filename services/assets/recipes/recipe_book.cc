#include "services/assets/recipes/recipe_book.h"

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "platform/files/files.h"
#include "services/assets/geometry/box.h"
#include "services/assets/import/file_source.h"
#include "services/assets/recipes/assembly.h"
#include "services/assets/recipes/evaluator.h"
#include "services/assets/recipes/interpreter.h"

namespace diorama::assets {
namespace {

// Raise it with any change to the code that gives the same text another mesh.
constexpr std::string_view kInterpreterVersion = "5";
constexpr std::string_view kIdPrefix = "recipes/";
// Metres.
constexpr float kSmallest = 0.0005F;
constexpr float kLargest = 100;
constexpr int kMaxVariants = 64;
// A place with no style gets one of a recipe's first eras, by its variant.
constexpr int kTimelessEras = 3;
// Under this share of its own size on every side, a recipe is a miniature: its boards shrink too.
constexpr float kMiniatureShare = 0.45F;

bool IsUsable(glm::vec3 size) {
  const auto fits = [](float side) { return side >= kSmallest && side <= kLargest; };
  return fits(size.x) && fits(size.y) && fits(size.z);
}

// In lower case, with single spaces.
std::string PlainName(absl::string_view text) {
  std::string name = absl::AsciiStrToLower(text);
  absl::RemoveExtraAsciiWhitespace(&name);
  std::ranges::replace_if(name, absl::ascii_isspace, ' ');
  return name;
}

bool ReadField(const std::string& field, Listing& recipe) {
  const std::vector<std::string> words = SplitWords(field);
  if (words.size() < 2) return false;
  if (words[0] == "style" || words[0] == "takes" || words[0] == "eras") {
    std::vector<std::string>& list = words[0] == "style"   ? recipe.styles
                                     : words[0] == "takes" ? recipe.kinds
                                                           : recipe.eras;
    for (size_t i = 1; i < words.size(); ++i) list.push_back(NormalizeName(words[i]));
    return true;
  }
  if (words[0] == "size" && words.size() == 4) {
    return absl::SimpleAtof(words[1], &recipe.size.x) &&
           absl::SimpleAtof(words[2], &recipe.size.y) && absl::SimpleAtof(words[3], &recipe.size.z);
  }
  if (words.size() != 2) return false;
  if (words[0] == "variants") {
    return absl::SimpleAtoi(words[1], &recipe.variants) && recipe.variants >= 1 &&
           recipe.variants <= kMaxVariants;
  }
  if (words[0] == "holds") {
    return absl::SimpleAtof(words[1], &recipe.holds) && recipe.holds > 0 && recipe.holds <= 1;
  }
  recipe.set = words[1];
  return words[0] == "set";
}

// The id that it gives lacks its prefix.
absl::StatusOr<Listing> ReadHeading(const Definition& definition) {
  Listing recipe{.parametric = true};
  const std::vector<std::string> fields = absl::StrSplit(std::string(definition.heading), '|');
  for (const absl::string_view name : absl::StrSplit(fields.front(), ',')) {
    recipe.names.push_back(PlainName(name));
    if (recipe.names.back().empty()) {
      return ErrorAt(definition.location, "a name is empty; write \"recipe name, other name\"");
    }
  }
  for (size_t i = 1; i < fields.size(); ++i) {
    if (!ReadField(fields[i], recipe)) {
      return ErrorAt(definition.location,
                     Quoted(PlainName(fields[i])) +
                         " should be size W H D, style WORDS, variants 1 to 64, set WORD, "
                         "takes WORDS, eras WORDS, or holds 0 to 1");
    }
  }
  if (!IsUsable(recipe.size)) {
    return ErrorAt(definition.location, "add \"| size W H D\", each from 0.0005 to 100 metres");
  }
  recipe.id = recipe.names.front() + (recipe.styles.empty() ? "" : "/" + recipe.styles.front());
  if (recipe.set.empty()) recipe.set = recipe.id;
  recipe.credit = MakeCredit(recipe.names.front(), "Diorama", "MIT", "Diorama recipes");
  return recipe;
}

// How a statement names the recipe.
std::string VerbOf(std::string id) {
  for (char& c : id) c = c == '/' ? '@' : IsNameCharacter(c) ? c : '_';
  return id;
}

// Puts a palette's texts in the place of its name.
void Spread(const Symbols& symbols, const RecipeFile* file, std::vector<std::string>& words) {
  std::vector<std::string> spread;
  for (std::string& word : words) {
    const Definition* palette = symbols.values.Find(absl::StrReplaceAll(word, {{" ", "_"}}), file);
    const size_t before = spread.size();
    if (palette != nullptr && palette->keyword == "palette") {
      for (const std::string_view text : SplitTokens(palette->heading)) {
        if (text.starts_with('"')) spread.emplace_back(text.substr(1, text.size() - 2));
      }
    }
    if (spread.size() == before) spread.push_back(std::move(word));
  }
  words = std::move(spread);
}

// Adds each definition that a word of `text` could name.
void AddMentioned(std::string_view text, const RecipeFile* file, const Symbols& symbols,
                  std::vector<const Definition*>& found) {
  for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
    while (end < text.size() && (IsNameCharacter(text[end]) || text[end] == '@')) ++end;
    if (end == start) continue;
    for (const SymbolTable* table : {&symbols.parts, &symbols.recipes, &symbols.values}) {
      const Definition* definition = table->Find(text.substr(start, end - start), file);
      if (definition && std::ranges::count(found, definition) == 0) found.push_back(definition);
    }
  }
}

}  // namespace

absl::Status RecipeBook::Add(const Definition& definition) {
  const std::string_view keyword = definition.keyword;
  if (keyword == "recipe") {
    ASSIGN_OR_RETURN(Listing recipe, ReadHeading(definition));
    RETURN_IF_ERROR(symbols_.recipes.Add(VerbOf(recipe.id), definition));
    const size_t index = index_of_id_.try_emplace(recipe.id, listings_.size()).first->second;
    listings_.resize(index_of_id_.size());
    sources_.resize(index_of_id_.size());
    recipe.id.insert(0, kIdPrefix);
    listings_[index] = std::move(recipe);
    sources_[index] = &definition;
    return absl::OkStatus();
  }
  if (keyword != "part" && keyword != "material" && keyword != "palette") {
    return ErrorAt(
        definition.location,
        "start with recipe, part, material or palette, or indent the line if it is a statement");
  }
  const auto name = definition.heading.substr(0, definition.heading.find_first_of(" \t"));
  if (name.empty() || !std::ranges::all_of(name, IsNameCharacter)) {
    return ErrorAt(definition.location, "give it a name of letters, digits and _");
  }
  return (keyword == "part" ? symbols_.parts : symbols_.values).Add(name, definition);
}

absl::StatusOr<std::unique_ptr<RecipeBook>> RecipeBook::Parse(std::vector<RecipeFile> files,
                                                              std::string font) {
  auto book = std::make_unique<RecipeBook>();
  book->files_ = std::move(files);
  book->font_ = std::move(font);
  for (const RecipeFile& file : book->files_) {
    RETURN_IF_ERROR(SplitDefinitions(file, book->definitions_));
    book->edition_ += ContentHash(file.text);
  }
  book->digests_.resize(book->definitions_.size());
  book->listings_.reserve(std::ranges::count(book->definitions_, "recipe", &Definition::keyword));
  for (const Definition& definition : book->definitions_) RETURN_IF_ERROR(book->Add(definition));
  for (size_t i = 0; i < book->listings_.size(); ++i) {
    const RecipeFile* file = book->sources_[i]->location.file;
    Spread(book->symbols_, file, book->listings_[i].eras);
    Spread(book->symbols_, file, book->listings_[i].kinds);
  }
  return book;
}

absl::StatusOr<std::unique_ptr<RecipeBook>> RecipeBook::Open(const std::filesystem::path& folder,
                                                             std::string font) {
  std::vector<RecipeFile> files;
  for (const std::filesystem::path& path : FilesBelow(folder)) {
    if (path.extension() != ".recipe") continue;
    ASSIGN_OR_RETURN(std::string text, ReadFile(path, kMaxRecipeFileBytes));
    files.push_back({path.string(), std::move(text)});
  }
  return Parse(std::move(files), std::move(font));
}

auto RecipeBook::DigestOf(size_t definition) const -> const Digest& {
  Digest& digest = digests_[definition];
  if (!digest.hash.empty()) return digest;
  const auto& [location, keyword, heading, body] = definitions_[definition];
  digest.hash = ContentHash(std::string(heading).append("\n").append(body));
  std::vector<const Definition*> mentioned;
  if (keyword != "recipe") AddMentioned(heading, location.file, symbols_, mentioned);
  AddMentioned(body, location.file, symbols_, mentioned);
  for (const Definition* other : mentioned) digest.mentioned.push_back(other - definitions_.data());
  return digest;
}

std::string RecipeBook::Fingerprint(size_t index) const {
  const std::lock_guard lock(mutex_);
  std::string& fingerprint = fingerprints_[index];
  if (!fingerprint.empty()) return fingerprint;
  std::string text = std::string(kInterpreterVersion) + (font_.empty() ? "\n" : "f\n");
  std::vector<size_t> used = {static_cast<size_t>(sources_[index] - definitions_.data())};
  std::vector<bool> is_used(definitions_.size());
  for (size_t i = 0; i < used.size(); ++i) {
    const Digest& digest = DigestOf(used[i]);
    text += digest.hash;
    for (const size_t other : digest.mentioned) {
      if (!is_used[other]) used.push_back(other);
      is_used[other] = true;
    }
  }
  return fingerprint = ContentHash(text);
}

absl::StatusOr<Mesh> RecipeBook::Build(size_t index, const Rendition& rendition) const {
  const std::string id = listings_[index].id.substr(kIdPrefix.size());
  if (!IsUsable(rendition.size)) {
    return Invalid("each side of ", Quoted(id), " must be from 0.0005 to 100 metres");
  }
  const Listing& listing = listings_[index];
  Rendition built = rendition;
  built.variant = (rendition.variant % listing.variants + listing.variants) % listing.variants;
  if (built.era < 0 && !listing.eras.empty()) {
    built.era = built.variant % std::min<int>(kTimelessEras, listing.eras.size());
  }
  if (const float share = Longest(rendition.size / listing.size); share < kMiniatureShare) {
    built.size /= share;
  }
  const Definition& source = *sources_[index];
  const Evaluator evaluator(symbols_, Random(built.variant, id), built);
  ASSIGN_OR_RETURN(const std::vector<Piece> pieces,
                   RunRecipe(source, built.size, evaluator, font_));
  std::optional<Mesh> mesh = Assemble(pieces, rendition.size);
  if (!mesh) return ErrorAt(source.location, "the recipe draws nothing solid; give it a box");
  return *std::move(mesh);
}

}  // namespace diorama::assets
