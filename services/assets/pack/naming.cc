#include "services/assets/pack/naming.h"

#include <algorithm>
#include <bit>
#include <filesystem>

#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"
#include "services/assets/added/description.h"
#include "services/assets/geometry/box.h"
#include "services/assets/library/library.h"
#include "services/assets/matching/matcher.h"

namespace diorama::assets {
namespace {

using Guess = ReadName::Guess;
using Reading = PackWords::Reading;
using Stored = v1::StoredModel;

constexpr size_t kMaxWords = 12;
constexpr size_t kShortestPiece = 3;  // Of words that are run together.
constexpr size_t kLongestRun = 40;

// A guess has a merit of 1 for each of the file's words that it accounts for, and then these.
constexpr float kFolderWord = 0.45F;
constexpr float kSingular = 0.93F;
constexpr float kOnlyInWordNet = -0.35F;
constexpr float kOnlyAQuality = -0.75F;
constexpr float kLikeness = 1;
constexpr float kWhereNounsAre = 0.35F;  // First or last, as this artist has them.
constexpr float kLaterChoice = -0.03F;   // For each thing before it in its row.
constexpr float kSizeWeight = 1.6F;      // Of its SizeMisfit.
constexpr float kProportionWeight = 0.8F;

// Another thing of the same words is among its names if it fits so nearly as well.
constexpr float kNearlyAsGood = 0.12F;

float Misfit(const KnownThing& thing, const Looks& looks) {
  const glm::vec3 size =
      looks.size * (looks.is_real_size ? 1 : glm::length(thing.size) / glm::length(looks.size));
  return std::min(SizeMisfit(size, thing.size), SizeMisfit({size.z, size.y, size.x}, thing.size));
}

std::vector<std::string> Without(std::vector<std::string> words, uint32_t taken) {
  for (int i = static_cast<int>(words.size()) - 1; i >= 0; --i) {
    if ((taken >> i & 1) != 0) words.erase(words.begin() + i);
  }
  return words;
}

KnownThing ThingOf(const auto& said, const std::set<std::string>& sized) {
  KnownThing thing{said.name(), FromMessage(said.size())};
  for (const std::string& broader : said.lineage()) {
    if (sized.contains(broader)) thing.lineage.push_back(broader);
  }
  thing.is_hung = HasName(said.lineage(), "wall fixture");
  thing.is_small = HasName(said.lineage(), "small item");
  thing.is_creature = HasName(said.lineage(), "creature");
  return thing;
}

// A word that most of a pack's names start with is the pack's own: "PP_Chair", "env_table".
void DropPrefixes(std::vector<ReadName>& names, const std::set<std::string>& things) {
  constexpr size_t kLeastNames = 5;
  while (names.size() >= kLeastNames) {
    std::map<std::string, size_t> firsts;
    for (const ReadName& name : names) {
      if (name.words.size() > 1 && !things.contains(name.words[0])) ++firsts[name.words[0]];
    }
    const auto most = std::ranges::max_element(firsts, {}, [](auto& it) { return it.second; });
    if (most == firsts.end() || 3 * most->second < 2 * names.size()) return;
    for (ReadName& name : names) {
      if (name.words.size() > 1 && name.words[0] == most->first)
        name.words.erase(name.words.begin());
    }
  }
}

// "lamp_tall" or "TallLamp": the names with only one meaning say which.
void FavourWhereNounsAre(std::vector<ReadName>& names) {
  int firsts = 0;
  for (const ReadName& name : names) {
    uint32_t meant = 0;
    for (const Guess& guess : name.guesses) meant |= guess.merit > 0.8F ? guess.words : 0;
    if (name.words.size() < 2) continue;
    firsts += static_cast<int>(meant & 1) - static_cast<int>(meant >> (name.words.size() - 1) & 1);
  }
  for (ReadName& name : names) {
    uint32_t meant = 0;
    for (const Guess& guess : name.guesses) meant |= guess.merit > 0.5F ? guess.words : 0;
    const uint32_t noun = firsts > 0 ? meant & -meant : std::bit_floor(meant);
    for (Guess& guess : name.guesses) guess.merit += (guess.words & noun) != 0 ? kWhereNounsAre : 0;
  }
}

}  // namespace

Namer::Namer(const PackWords& words, const PackKnowledge& knowledge) : table_(words) {
  std::set<std::string> sized;
  for (const v1::KnownName& known : knowledge.known) sized.insert(known.name());
  for (const v1::KnownName& known : knowledge.known) {
    by_name_[NameKey(known.name())] = &(things_[known.name()] = ThingOf(known, sized));
  }
  for (const v1::KnownName& known : knowledge.known) {
    for (const std::string& other : known.synonyms()) {
      by_name_.emplace(NameKey(other), &things_.at(known.name()));
    }
  }
  for (const auto& [phrase, things] : table_.things) {
    for (const std::string& thing : things) {
      if (things_.contains(thing)) AddPhrase(phrase, &things_.at(thing), true);
    }
  }
  for (const auto& [name, thing] : by_name_) AddPhrase(name, thing, false);
  for (const auto& [word, readings] : table_.readings) vocabulary_.insert(word);
  for (const auto& [word, meant] : knowledge.meanings) {
    if (meant.size().height() <= 0) continue;
    KnownThing& thing = things_.try_emplace(meant.name(), ThingOf(meant, sized)).first->second;
    thing.has_front = meant.traits().has_front();
    if (!by_name_.contains(NameKey(word))) by_meaning_[word] = &thing;
  }
}

// A row of the table says all that its words may mean.
void Namer::AddPhrase(const std::string& text, const KnownThing* thing, bool is_first) {
  std::vector<std::string> words = SplitWords(text);
  std::erase_if(words, [](auto& word) { return word == "of" || word == "and" || word.size() < 2; });
  if (words.empty()) return;
  vocabulary_.insert(words.begin(), words.end());
  std::vector<Phrase>& phrases = by_last_word_[words.back()];
  const auto same = std::ranges::find(phrases, words, &Phrase::words);
  if (same == phrases.end()) {
    phrases.push_back({words, {thing}});
  } else if (is_first) {
    same->things.push_back(thing);
  }
}

bool Namer::Is(const std::string& word, Reading reading) const {
  const auto found = table_.readings.find(word);
  return found != table_.readings.end() && found->second.contains(reading);
}

int Namer::Where(const ReadName& name, Reading reading, uint32_t taken) const {
  for (int i = 0; i < std::ssize(name.words); ++i) {
    if ((taken >> i & 1) == 0 && Is(name.words[i], reading)) return i;
  }
  return -1;
}

// Into the fewest known words, if it is none itself.
std::vector<std::string> Namer::Separated(const std::string& word) const {
  const auto is_known = [&](const std::string& piece) {
    return vocabulary_.contains(piece) ||
           std::ranges::any_of(PossibleSingulars(piece),
                               [&](const std::string& one) { return vocabulary_.contains(one); });
  };
  if (word.size() > kLongestRun || is_known(word)) return {word};
  std::vector<std::vector<std::string>> best(word.size() + 1);
  for (size_t end = kShortestPiece; end <= word.size(); ++end) {
    for (size_t start = 0; start + kShortestPiece <= end; ++start) {
      const std::string piece = word.substr(start, end - start);
      if (start > 0 && best[start].empty()) continue;
      if (!(end == word.size() ? is_known(piece) : vocabulary_.contains(piece))) continue;
      if (!best[end].empty() && best[end].size() <= best[start].size() + 1) continue;
      (best[end] = best[start]).push_back(piece);
    }
  }
  return best.back().empty() ? std::vector{word} : best.back();
}

std::vector<std::string> Namer::WordsOf(const std::string& text) const {
  std::vector<std::string> words;
  for (const std::string& word : SplitWords(NameKey(text))) {
    for (const std::string& piece : Separated(word)) words.push_back(piece);
  }
  if (words.size() > kMaxWords) words.resize(kMaxWords);
  return words;
}

void Namer::AddGuesses(ReadName& name) const {
  // Each way to spell each word, with the words that it covers and their merit.
  std::map<std::string, std::pair<uint32_t, float>> terms;
  const auto add = [&](const std::string& word, uint32_t words, float merit) {
    terms.try_emplace(word, words, merit);
    for (const std::string& one : PossibleSingulars(word)) {
      terms.try_emplace(one, words, merit * kSingular);
    }
  };
  for (size_t i = 0; i < name.words.size(); ++i) {
    add(name.words[i], 1U << i, 1);
    if (i > 0) add(name.words[i - 1] + name.words[i], 3U << (i - 1), 2);
  }
  for (const std::string& word : name.folder_words) add(word, 0, kFolderWord);
  for (const auto& [term, place] : terms) {
    if (const auto meant = by_meaning_.find(term); meant != by_meaning_.end() && place.first != 0) {
      name.guesses.push_back(
          {meant->second, term, place.first, place.second + kOnlyInWordNet, false});
    }
    const auto phrases = by_last_word_.find(term);
    if (phrases == by_last_word_.end()) continue;
    for (const Phrase& phrase : phrases->second) {
      Guess guess{.phrase = absl::StrJoin(phrase.words, " ")};
      const auto is_there = [&](const std::string& word) {
        const auto found = terms.find(word);
        if (found == terms.end() || (guess.words & found->second.first) != 0) return false;
        guess.words |= found->second.first;
        guess.merit += found->second.second;
        return true;
      };
      if (!std::ranges::all_of(phrase.words, is_there)) continue;
      if (phrase.words.size() == 1 && Is(term, Reading::kQuality)) guess.merit += kOnlyAQuality;
      if (Is(term, Reading::kLikeness)) guess.merit += kLikeness;
      for (const KnownThing* thing : phrase.things) {
        name.guesses.emplace_back(guess).thing = thing;
        guess.merit += kLaterChoice;
      }
    }
  }
  // A folder names the thing only for files that do not.
  if (std::ranges::any_of(name.guesses,
                          [](auto& it) { return it.words != 0 && it.merit > 0.5F; })) {
    std::erase_if(name.guesses, [](const Guess& guess) { return guess.words == 0; });
  }
}

std::vector<ReadName> Namer::Read(const std::vector<std::string>& paths) const {
  std::vector<ReadName> names;
  for (const std::filesystem::path path : paths) {
    // The second keeps a folder's name whole, dots and all.
    names.push_back({WordsOf(NameFromPath(path)),
                     WordsOf(NameFromPath(path.parent_path().string() + ".folder"))});
  }
  std::set<std::string> nouns;
  for (const auto& [word, phrases] : by_last_word_) nouns.insert(word);
  for (const auto& [word, readings] : table_.readings) nouns.insert(word);
  DropPrefixes(names, nouns);
  for (ReadName& name : names) AddGuesses(name);
  FavourWhereNounsAre(names);
  return names;
}

std::vector<std::string> Namer::WordsToLookUp(const std::vector<std::string>& paths) const {
  constexpr size_t kMostUnknownWords = 1000;
  std::set<std::string> things;
  std::set<std::string> unknown;
  for (const ReadName& name : Read(paths)) {
    for (const Guess& guess : name.guesses) things.insert(guess.thing->name);
    if (std::ranges::any_of(name.guesses, [](auto& guess) { return guess.merit > 0.8F; })) continue;
    for (const std::string& word : name.words) {
      const bool is_word = word.size() >= kShortestPiece && word.size() <= kLongestRun;
      if (is_word && !table_.readings.contains(word) && unknown.size() < kMostUnknownWords) {
        unknown.insert(word);
      }
    }
  }
  things.merge(unknown);
  return {things.begin(), things.end()};
}

const KnownThing* Namer::Find(const std::vector<std::string>& names) const {
  std::vector<std::string> keys;
  for (const std::string& name : names) keys.push_back(NameKey(name));
  for (const std::string& name : names) {
    std::ranges::copy(PossibleSingulars(NameKey(name)), std::back_inserter(keys));
    std::ranges::copy(Endings(NameKey(name)), std::back_inserter(keys));
  }
  for (const std::string& key : keys) {
    // A "night stand" is a nightstand.
    for (const std::string& spelling : {key, absl::StrReplaceAll(key, {{" ", ""}})}) {
      if (by_name_.contains(spelling)) return by_name_.at(spelling);
    }
  }
  return nullptr;
}

std::optional<Identity> Namer::AsFigure(const ReadName& name, const Guess* best,
                                        const Looks& looks) const {
  const bool is_creature = best != nullptr && best->thing->is_creature;
  const bool is_said = Where(name, Reading::kFigure) >= 0;
  if (!looks.walks && !(looks.is_rigged && (best == nullptr || is_creature || is_said))) {
    return std::nullopt;
  }
  Identity figure{.role = Stored::FIGURE, .thing = is_creature ? best->thing : nullptr};
  if (is_creature) figure.names = {best->thing->name};
  AddName(figure.names, absl::StrJoin(name.words, " "));
  for (const std::string& word : name.words) {
    if (const auto kinds = table_.figures.find(word); kinds != table_.figures.end()) {
      for (const std::string& kind : kinds->second) AddName(figure.names, kind);
    }
    figure.words.push_back(word);
  }
  return figure;
}

std::optional<Identity> Namer::AsShell(const ReadName& name, const Guess* best,
                                       const Looks& looks) const {
  // A guess from the folder alone, from a quality or from WordNet is weaker than these words.
  if (best != nullptr && (best->words == 0 || best->merit < 0.5F || !best->is_in_facts))
    best = nullptr;
  const uint32_t taken = best != nullptr && std::popcount(best->words) > 1 ? best->words : 0;
  const auto has = [&](Reading reading) { return Where(name, reading, taken) >= 0; };
  const auto leads = [&](Reading reading) {
    return has(reading) &&
           (best == nullptr || Where(name, reading, taken) <= std::countr_zero(best->words));
  };
  const glm::vec3 size = looks.size;
  const float length = std::max(size.x, size.z);
  const float depth = std::min(size.x, size.z);
  const bool is_large = !looks.is_real_size || Longest(size) > 0.8F;
  const bool is_panel = depth < 0.45F * length && size.y > 0.3F * length;
  const bool is_offcut = has(Reading::kOffcut);
  const auto piece = [&](const std::string& called, Role role, bool is_whole) {
    Identity identity{.names = {called}, .role = is_whole ? role : Stored::PART};
    std::ranges::copy_if(name.words, std::back_inserter(identity.words), [&](auto& word) {
      return !Is(word, Reading::kWall) && !Is(word, Reading::kFloor) && word != called;
    });
    if (!is_whole) identity.names = {called + " piece"};
    return identity;
  };
  const bool is_door = has(Reading::kDoor) || has(Reading::kDoorway);
  if (leads(Reading::kWall) && (best == nullptr || (looks.is_real_size && size.y > 1.8F))) {
    const bool is_whole =
        is_panel && is_large && !is_offcut && (best == nullptr || is_door || has(Reading::kWindow));
    if (has(Reading::kWindow)) return piece("window", Stored::WINDOW, is_whole);
    return is_door ? piece("doorway", Stored::DOORWAY, is_whole)
                   : piece("wall", Stored::WALL, is_whole);
  }
  const bool is_slab = size.y < 0.3F * depth && is_large;
  if (leads(Reading::kFloor) && (best == nullptr || (is_slab && best->thing->size.y > 0.03F))) {
    return piece("floor", Stored::FLOOR, is_slab && !is_offcut && best == nullptr);
  }
  if (leads(Reading::kDoor) || leads(Reading::kDoorway)) {
    const bool is_mat = best != nullptr && size.y < length;
    if (!is_mat) return piece("door", Stored::DOOR, is_panel && !is_offcut && best == nullptr);
  }
  if (best == nullptr && has(Reading::kWindow)) {
    return piece("window", Stored::WINDOW, is_panel && looks.is_real_size && size.y > 1.8F);
  }
  if (!leads(Reading::kStructure) || (best != nullptr && !is_large)) return std::nullopt;
  return Identity{.names = {absl::StrJoin(name.words, " ")}, .role = Stored::PART};
}

Role Namer::RoleOfThing(const ReadName& name, const Guess& best, const Looks& looks) const {
  const KnownThing& thing = *best.thing;
  if (Where(name, Reading::kPart, best.words) >= 0) {
    // "Cabinet_Door" is a door, and "CabinetDoors" a cabinet that has some.
    const auto volume = [](glm::vec3 size) { return size.x * size.y * size.z; };
    const float scale = looks.is_real_size ? 1 : Longest(thing.size) / Longest(looks.size);
    if (volume(looks.size * scale) < 0.2F * volume(thing.size)) return Stored::PART;
  }
  const auto is_load = [&](const Guess& other) {
    return (other.words & best.words) == 0 && other.words != 0 && other.thing->is_small &&
           other.merit > 0.5F && !Is(other.phrase, Reading::kQuality) &&
           name.words[std::countr_zero(other.words)].ends_with('s');
  };
  const bool is_dressed = Where(name, Reading::kDressed, best.words) >= 0 ||
                          (!thing.is_small && std::ranges::any_of(name.guesses, is_load));
  return is_dressed ? Stored::DRESSED : Stored::THING;
}

Identity Namer::Identify(const ReadName& name, const Looks& looks) const {
  // What lies on a dressed thing adds to its height.
  const bool is_dressed = Where(name, Reading::kDressed) >= 0;
  const auto misfit = [&](const Guess& guess) {
    Looks bare = looks;
    if (is_dressed && looks.is_real_size) {
      bare.size.y = std::clamp(guess.thing->size.y, looks.size.y / 2.5F, looks.size.y);
    }
    return Misfit(*guess.thing, bare);
  };
  const auto merit = [&](const Guess& guess) {
    return guess.merit - (looks.is_real_size ? kSizeWeight : kProportionWeight) * misfit(guess);
  };
  const Guess* best =
      name.guesses.empty() ? nullptr : &*std::ranges::max_element(name.guesses, {}, merit);
  if (std::optional<Identity> figure = AsFigure(name, best, looks)) return *std::move(figure);
  if (std::optional<Identity> shell = AsShell(name, best, looks)) return *std::move(shell);
  const std::string literal = absl::StrJoin(name.words, " ");
  if (best == nullptr) {
    const bool is_part = Where(name, Reading::kPart) >= 0;
    return {.names = literal.empty() ? std::vector<std::string>() : std::vector{literal},
            .role = is_part ? Stored::PART : Stored::THING};
  }
  Identity identity{{best->thing->name},
                    Without(name.words, best->words),
                    RoleOfThing(name, *best, looks),
                    best->thing};
  if (identity.role == Stored::PART) return {.names = {literal}, .role = Stored::PART};
  for (const Guess& other : name.guesses) {
    if (other.phrase != best->phrase) continue;
    // What hangs has no feet, but a frame of a size to stand may hang too.
    const bool fits = looks.is_real_size && misfit(other) < misfit(*best) + kNearlyAsGood &&
                      (other.thing->is_hung == best->thing->is_hung || best->thing->is_small);
    if (fits || other.thing->name == other.phrase) AddName(identity.names, other.thing->name);
  }
  // So "red office chair" is found by those words too.
  if (!identity.words.empty() && !by_name_.contains(literal)) AddName(identity.names, literal);
  return identity;
}

}  // namespace diorama::assets
