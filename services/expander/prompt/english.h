// What the reader knows of English: the lists of word_lists.cc, and WordNet's
// verbs, adjectives and adverbs.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/status/statusor.h"
#include "common/wordnet.h"
#include "platform/files/mapped_file.h"
#include "services/expander/prompt/room_guesser.h"

namespace diorama::expander {

extern const char kWordLists[];

// The lists of kWordLists, which says what each is for. Those before kVerb are the closed classes.
enum class List : uint8_t {
  // clang-format off
  kFiller, kArticle, kDefinite, kPossessive, kNumber, kAmount, kOffset, kEach, kAll, kOther,
  kAnother, kOrdinal, kOnly, kPronoun, kRelative, kAnd, kClause, kWith, kWithout, kNo, kNot, kOf,
  kFor, kPreposition, kAdverbial, kAuxiliary,
  kVerb, kPast, kCollective, kPaired, kTwos, kPart, kInner, kComponent, kBuiltIn, kShell, kSide, kRoom,
  kZone, kBuilding, kStorey, kLevel, kIdea, kUncounted, kMood, kCompound, kLike, kOtherwise, kToy, kEmptyHead,
  kContainer, kRole, kColour, kShade, kMaterial, kShape, kPattern, kSize, kBroken, kMount, kScale,
  kClutter, kDirection, kFloor, kWalls, kFittings, kBuilt, kUnit, kCounted, kDimension,
  // clang-format on
};

// The lists that one word or phrase is in, each with the value that it has there.
class Listing {
 public:
  void Add(List list, std::string value) { values_.emplace_back(list, std::move(value)); }

  // Null if it is not in `list`.
  const std::string* In(List list) const;
  bool Is(List list) const { return In(list) != nullptr; }
  // Empty if it is not in `list`.
  std::string Value(List list) const { return Is(list) ? *In(list) : ""; }
  std::optional<double> Number(List list) const;
  bool IsClosed() const;
  bool empty() const { return values_.empty(); }

 private:
  std::vector<std::pair<List, std::string>> values_;
};

// Immutable once open, and thread-safe.
class English {
 public:
  static absl::StatusOr<std::shared_ptr<const English>> Open(const std::filesystem::path& wordnet);

  // Hyphens and spaces are alike. Empty for what is in no list.
  const Listing& Find(absl::string_view phrase) const;

  // Whether a longer phrase of the lists starts with these words.
  bool Continues(const std::string& words) const { return starts_.contains(words); }

  // The words of one role: "picture", "painting", "poster".
  const std::vector<std::string>& SameRole(const std::string& word) const;

  // What `word` may be a form of: itself, "hold" of "held", "place" of "placing".
  std::vector<std::string> VerbsOf(const std::string& word) const;
  bool IsAdjective(const std::string& word) const { return !adjectives_.Senses(word).empty(); }
  bool IsAdverb(const std::string& word) const { return !adverbs_.Senses(word).empty(); }

  const RoomGuesser& room_guesser() const { return room_guesser_; }

 private:
  absl::Status Read(absl::string_view text);
  void Add(List list, const std::string& value, const std::string& phrase);

  absl::flat_hash_map<std::string, Listing> listings_;
  absl::flat_hash_set<std::string> starts_;
  absl::flat_hash_map<std::string, std::vector<std::string>> roles_;
  std::vector<MappedFile> files_;
  WordNet verbs_{WordNet::Files{}};
  WordNet adjectives_{WordNet::Files{}};
  WordNet adverbs_{WordNet::Files{}};
  RoomGuesser room_guesser_;
};

}  // namespace diorama::expander
