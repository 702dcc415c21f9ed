#include "services/expander/prompt/kinds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "common/words.h"
#include "services/expander/inventory/inventory.h"
#include "services/expander/lexicon/thing_identity.h"

namespace diorama::expander {
namespace {

constexpr size_t kLongestName = 4;  // In words.
constexpr size_t kMaxCategoryBytes = 80;
constexpr size_t kMaxAttributeWords = 6;
constexpr size_t kCommonSenses = 4;
// Of the thing that a closed compound ends in: "storybook", but not "carpet".
constexpr size_t kShortestEnding = 4;
constexpr size_t kShortestMisspelling = 5;
constexpr int kMostRespelt = 20;      // In one text.
constexpr double kLowestTable = 0.6;  // Metres: one that a chair is drawn up to.
constexpr double kDeepestSeat = 0.7;
constexpr double kSmallestSide = 0.005;
constexpr double kLargestSide = 20;
// Of a screen of 16 by 9.
constexpr double kWidthOverDiagonal = 0.87;

bool IsHexColour(const std::string& text) {
  return text.size() == 7 && text[0] == '#' &&
         std::all_of(text.begin() + 1, text.end(), [](char c) { return absl::ascii_isxdigit(c); });
}

// Toward white for a positive `shade`, and toward black for a negative one.
std::string Shaded(const std::string& colour, double shade) {
  std::string shaded = "#";
  for (size_t i = 1; i < colour.size(); i += 2) {
    const double channel = std::stoi(colour.substr(i, 2), nullptr, 16);
    const double mixed = channel + shade * (shade > 0 ? 255 - channel : channel);
    absl::StrAppendFormat(&shaded, "%02x", std::lround(mixed));
  }
  return shaded;
}

class AttributeReader {
 public:
  explicit AttributeReader(const English& english) : english_(english) {}

  bool Read(const Word& word) {
    if (word.measure) {
      said_.size = {word.measure->width, word.measure->height, word.measure->depth};
      said_.length = word.measure->length;
      return true;
    }
    if (IsHexColour(word.text)) said_.colour = word.text;
    if (IsHexColour(word.text) || ReadListed(word.text, *word.listing)) return true;
    if (word.text.find('-') == std::string::npos) return false;
    // "cream-coloured", "glass-top", but not "duck-shaped".
    bool any = false;
    for (const absl::string_view part : absl::StrSplit(word.text, '-')) {
      const Listing& listing = english_.Find(part);
      if (!listing.Is(List::kSize)) any = ReadListed(std::string(part), listing) || any;
    }
    return any;
  }

  Attributes Finish() && {
    if (said_.colour.empty() && IsHexColour(natural_)) said_.colour = Shaded(natural_, shade_);
    return std::move(said_);
  }

 private:
  bool ReadListed(const std::string& text, const Listing& listing) {
    // Of "black and white", the first is the main one; of "slate grey", the last is the hue.
    joined_ = joined_ || (text == "and" && !said_.colour.empty());
    if (const std::string* colour = listing.In(List::kColour); colour && IsHexColour(*colour)) {
      if (!joined_) said_.colour = Shaded(*colour, shade_);
    } else if (const std::optional<double> shade = listing.Number(List::kShade)) {
      shade_ = std::clamp(*shade, -1.0, 1.0);
    } else if (const std::string* material = listing.In(List::kMaterial)) {
      const std::pair<std::string, std::string> parts = absl::StrSplit(*material, ' ');
      if (!parts.second.empty() || said_.material != parts.first) natural_ = parts.second;
      said_.material = parts.first;
    } else if (const std::string* shape = listing.In(List::kShape)) {
      said_.shape = *shape;
    } else if (const std::string* pattern = listing.In(List::kPattern)) {
      said_.pattern = *pattern;
    } else if (const std::string* size = listing.In(List::kSize)) {
      const std::vector<std::string> factors = SplitWords(*size);
      if (factors.size() != 3) return false;
      const auto factor = [&](int i) {
        double value = 0;
        return absl::SimpleAtod(factors[i], &value) ? value : 0;
      };
      said_.scale = {factor(0), factor(1), factor(2)};
    } else if (listing.Is(List::kBroken)) {
      said_.broken = true;
    } else {
      return false;
    }
    return true;
  }

  const English& english_;
  Attributes said_;
  std::string natural_;  // The material's own colour.
  double shade_ = 0;
  bool joined_ = false;
};

Kind::Mount MountOf(const facts::Thing& thing) {
  if (IsRaised(thing)) return Kind::kThings;
  for (const facts::Relation& relation : thing.relations) {
    if (relation.label != Label::kOnTop) continue;
    if (relation.object == "floor") break;
    if (relation.object == "wall") return Kind::kWall;
    if (relation.object == "ceiling") return Kind::kCeiling;
  }
  return Kind::kFloor;
}

std::string Last(const std::vector<std::string>& words, size_t count) {
  return absl::StrJoin(words.end() - static_cast<ptrdiff_t>(count), words.end(), " ");
}

}  // namespace

bool ReadAttributes(const English& english, const std::vector<Word>& words,
                    Attributes& attributes) {
  AttributeReader reader(english);
  bool any = false;
  std::vector<std::string> others;
  for (const Word& word : words) {
    const bool read = reader.Read(word);
    any = any || read;
    const bool chooses = !word.closed && !word.adverb && !word.Is(List::kMood) &&
                         !word.Is(List::kMount) && word.text.size() < kMaxCategoryBytes;
    if (!read && chooses && others.size() < kMaxAttributeWords) others.push_back(word.text);
  }
  Attributes said = std::move(reader).Finish();
  said.words = std::move(others);
  Overlay(said, attributes);
  return any;
}

void Overlay(const Attributes& said, Attributes& attributes) {
  for (const auto field :
       {&Attributes::colour, &Attributes::material, &Attributes::shape, &Attributes::pattern}) {
    if (!(said.*field).empty()) attributes.*field = said.*field;
  }
  for (const std::string& word : said.words) {
    if (attributes.words.size() < kMaxAttributeWords) AddName(attributes.words, word);
  }
  attributes.broken = attributes.broken || said.broken;
  if (said.scale.width != 0) attributes.scale = said.scale;
  for (const auto side : {&facts::Size::width, &facts::Size::height, &facts::Size::depth}) {
    if (said.size.*side > 0) attributes.size.*side = said.size.*side;
  }
  if (said.length > 0) attributes.length = said.length;
}

bool IsQualifier(const English& english, const Word& word) {
  return word.closed || word.adverb || word.Is(List::kMood) || word.Is(List::kMount) ||
         AttributeReader(english).Read(word);
}

std::optional<facts::Size> SizeOf(const Attributes& attributes, facts::Size usual) {
  facts::Size stated = attributes.size;
  const bool measured = stated.width > 0 || stated.height > 0 || stated.depth > 0;
  if (usual.width <= 0 || (attributes.scale.width == 0 && attributes.length == 0 && !measured)) {
    return std::nullopt;
  }
  facts::Size scale = attributes.scale.width == 0 ? facts::Size{1, 1, 1} : attributes.scale;
  if (attributes.length > 0) {
    const bool screen = usual.depth < usual.height / 2 && usual.height < usual.width;
    const double factor = attributes.length * (screen ? kWidthOverDiagonal : 1) /
                          std::max({usual.width, usual.height, usual.depth});
    // A longer table is no higher.
    const bool whole = screen || usual.height > usual.width;
    scale = {factor, whole ? factor : 1, whole || usual.depth > usual.width ? factor : 1};
  }
  // A table's length is its width, and a picture's second side its height.
  if (stated.width == 0 && usual.width > usual.depth) std::swap(stated.width, stated.depth);
  if (stated.height == 0 && usual.depth < usual.height / 4) std::swap(stated.height, stated.depth);
  for (const auto side : {&facts::Size::width, &facts::Size::height, &facts::Size::depth}) {
    const double metres = stated.*side > 0 ? stated.*side : usual.*side * scale.*side;
    usual.*side = std::round(std::clamp(metres, kSmallestSide, kLargestSide) * 1000) / 1000;
  }
  return usual;
}

bool Kinds::Rebase(Kind& kind, const std::string& base) {
  const facts::Catalog::Item* item = lexicon_.facts.things().Find(base);
  if (item == nullptr) return false;
  const auto [found, fresh] = things_.try_emplace(item->name());
  if (fresh) found->second = lexicon_.facts.DescribeThing({item->name()});
  const facts::Thing& thing = found->second;
  kind.lineage = {thing.name};
  kind.size = thing.size.value_or(facts::Size{});
  kind.mount = MountOf(thing);
  const auto answers = [&](const char* word) { return AnswersTo(thing, word); };
  kind.seat = (answers("chair") || answers("stool") || answers("bench")) &&
              kind.size.depth < kDeepestSeat && !answers("table");
  kind.table =
      kind.size.height > kLowestTable &&
      std::ranges::any_of(std::array{"table", "desk", "island", "counter", "workbench"}, answers);
  kind.soft = answers("seat") || answers("bed") || answers("pouf");
  kind.front = HasName(thing.traits, "front");
  kind.container = lexicon_.english->Find(kind.head).Is(List::kContainer);
  return true;
}

bool Kinds::IsA(const Kind& kind, const std::string& broader) const {
  return HasName(kind.lineage, broader) || lexicon_.facts.IsKindOf(kind.base(), broader);
}

bool Kinds::IsPhysical(const Word& word) const {
  std::vector<Sense> senses = lexicon_.wordnet.Senses(word.singular);
  senses.resize(std::min(senses.size(), kCommonSenses));
  return std::ranges::any_of(senses,
                             [&](Sense sense) { return lexicon_.wordnet.IsArtifact(sense); });
}

bool Kinds::IsProperName(const Word& word) const {
  const Sense sense = lexicon_.wordnet.NthSense(word.singular, 1);
  const Landmark* place = lexicon_.Nearest(lexicon_.landmarks.places, sense);
  return lexicon_.wordnet.Ancestors(sense).empty() ||
         (place != nullptr && place->role == Landmark::Role::kOutdoors);
}

bool Kinds::FindKnown(const std::string& name, Kind& kind) {
  const auto* known = lexicon_.facts.things().Find(name);
  if (known != nullptr && !known->abstract() && known->name() == name &&
      !lexicon_.english->Find(name).Is(List::kLike)) {
    return Rebase(kind, name);
  }
  if (const std::string* like = lexicon_.english->Find(name).In(List::kLike)) {
    if (Rebase(kind, *like)) return true;
  }
  return known != nullptr && !known->abstract() && Rebase(kind, known->name());
}

// `name` ends in the head's singular. `used` is how many of its words the base is known by.
bool Kinds::FindBase(const std::vector<std::string>& name, const Word& head, Kind& kind,
                     size_t& used) {
  std::vector<std::string> as_said = name;
  as_said.back() = SplitWords(head.text).back();
  for (used = std::min(name.size(), kLongestName); used > 0; --used) {
    if (FindKnown(Last(name, used), kind)) return true;
    if (head.plural && FindKnown(Last(as_said, used), kind)) {
      kind.one_in_plural = true;
      return true;
    }
  }
  used = 1;
  if (head.Is(List::kIdea)) return false;
  // "a pen set", "a console unit"
  if (name.size() > 1 && lexicon_.english->Find(name.back()).Is(List::kEmptyHead)) {
    const std::vector<std::string> rest(name.begin(), name.end() - 1);
    const bool found = FindBase(rest, LookUpWord(lexicon_, rest.back()), kind, used);
    ++used;
    if (found) return true;
  }
  for (used = std::min<size_t>(name.size(), 2); used > 0; --used) {
    ThingIdentity thing = IdentifyThing(lexicon_, Last(name, used));
    if (thing.name.empty()) continue;
    // A coaster is a person only to WordNet.
    if (HasName(thing.lineage, "figure") && IsPhysical(head)) continue;
    if (thing.lineage.empty()) thing.lineage = {thing.name};
    if (!Rebase(kind, thing.lineage.back())) continue;
    kind.lineage = std::move(thing.lineage);
    return true;
  }
  used = 1;
  const std::string& word = name.back();
  for (size_t cut = 2; cut + kShortestEnding <= word.size() && cut < kMaxCategoryBytes; ++cut) {
    if (!lexicon_.wordnet.Senses(word.substr(0, cut)).empty() || cut >= kShortestEnding) {
      if (FindKnown(word.substr(cut), kind)) return true;
    }
  }
  return false;
}

std::optional<Word> Kinds::Respell(const Word& word) {
  if (word.noun || word.adjective || word.form != Word::kNoVerb || !word.listing->empty() ||
      word.measure || word.text.size() < kShortestMisspelling ||
      word.text.size() > kMaxCategoryBytes || respelt_++ >= kMostRespelt) {
    return std::nullopt;
  }
  for (const facts::Catalog::Item& thing : lexicon_.facts.things().items()) {
    const std::string& name = thing.name();
    if (name[0] != word.text[0] || thing.abstract() || EditDistance(name, word.singular) != 1)
      continue;
    Word meant = LookUpWord(lexicon_, name);
    meant.plural = word.plural;
    return meant;
  }
  return std::nullopt;
}

std::optional<Kind> Kinds::Identify(const std::vector<Word>& words, std::vector<Word>& modifiers) {
  const English& english = *lexicon_.english;
  const Word& head = words.back();
  if (head.measure || head.closed) return std::nullopt;
  // The name runs back from the head as far as there are nouns.
  size_t first = words.size() - 1;
  const auto names = [&](const Word& word) {
    if (word.Is(List::kToy)) return true;
    if (IsQualifier(english, word) || word.Is(List::kComponent) || word.text.ends_with("'s")) {
      return false;
    }
    const bool unknown = !word.adjective && word.form == Word::kNoVerb;
    return word.thing || word.place || word.form == Word::kGerund || unknown ||
           (word.noun && (!word.adjective || word.Is(List::kPart)));
  };
  while (first > 0 && words.size() - first < kLongestName && names(words[first - 1])) --first;
  std::vector<std::string> name;
  for (size_t i = first; i < words.size(); ++i) {
    std::string text = i + 1 == words.size() ? head.singular : words[i].text;
    if (i + 1 == words.size()) std::ranges::replace(text, '-', ' ');
    for (std::string& part : SplitWords(text)) name.push_back(std::move(part));
  }
  if (name.empty() || absl::StrJoin(name, " ").size() > kMaxCategoryBytes) return std::nullopt;

  Kind kind = {.head = name.back()};
  size_t used = 0;
  kind.sure = FindBase(name, head, kind, used);
  if (!kind.sure && (head.Is(List::kIdea) || IsQualifier(english, head))) return std::nullopt;
  // A plush elephant is a toy, but a plush sofa and a toy shelf are not.
  const bool alive = !kind.sure || IsA(kind, "creature") || IsA(kind, "vehicle") ||
                     IsA(kind, "figure") || english.Find(kind.head).Value(List::kRole) == "played";
  const auto toy = std::find_if(words.begin(), words.end() - 1,
                                [](const Word& word) { return word.Is(List::kToy); });
  if (toy != words.end() - 1 && alive && used == 1) {
    kind.sure = Rebase(kind, toy->Value(List::kToy));
  } else if (toy != words.end() - 1 && toy - words.begin() == static_cast<ptrdiff_t>(first) &&
             IsQualifier(english, *toy) && name.size() > used) {
    name.erase(name.begin());
    ++first;
  }
  if (!kind.sure) {
    kind.guessed = true;
    if (!Rebase(kind, "small item")) return std::nullopt;
  }
  kind.one_in_plural =
      head.plural && (kind.one_in_plural || head.Is(List::kPaired) || kind.base() == head.text ||
                      kind.base().ends_with(" " + head.text));
  if (kind.one_in_plural && !head.text.empty()) name.back() = SplitWords(head.text).back();
  kind.category = absl::StrJoin(name, " ");
  modifiers.assign(words.begin(), words.begin() + static_cast<ptrdiff_t>(first));
  // The facts may know "wicker chair" as one name, and it is still of wicker.
  for (size_t i = 0; i + 1 < name.size(); ++i) {
    const Listing& listing = english.Find(name[i]);
    const bool of_thing = english.Find(name[i] + " " + name[i + 1]).Is(List::kCompound) ||
                          lexicon_.facts.things().Find(name[i]) != nullptr;
    if (!of_thing &&
        (listing.Is(List::kMaterial) || listing.Is(List::kShape) || listing.Is(List::kColour))) {
      modifiers.push_back({.text = name[i], .listing = &listing, .singular = name[i]});
    }
  }
  return kind;
}

}  // namespace diorama::expander
