#include "services/expander/outdoors/site_words.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/facts/landscape_lines.h"
#include "common/facts/stand_ins.h"
#include "common/words.h"
#include "services/expander/building/building_finder.h"
#include "services/expander/inventory/direction.h"
#include "services/expander/lexicon/place_finder.h"
#include "services/expander/prompt/tokens.h"
#include "services/expander/prompt/words.h"

namespace diorama::expander {
namespace {

using Names = std::vector<std::string>;

constexpr size_t kMaxMentions = 24;
constexpr int kMaxCount = 200;
constexpr int kSeveral = 3;
constexpr size_t kLongestPhrase = 10;  // In words. A longer one names no place.

// What leads from one noun phrase to the next, and the clause of the facts that it means.
struct Joint {
  absl::string_view words;
  absl::string_view clause;
};
constexpr auto kJoints = std::to_array<Joint>({{"in the middle of", "in"},
                                               {"in the centre of", "in"},
                                               {"in the center of", "in"},
                                               {"at the edge of", "by"},
                                               {"on the edge of", "by"},
                                               {"on the shore of", "by"},
                                               {"on the banks of", "by"},
                                               {"at the foot of", "by"},
                                               {"at the end of", "by"},
                                               {"on top of", "on"},
                                               {"in front of", "before"},
                                               {"surrounded by", "with"},
                                               {"next to", "by"},
                                               {"close to", "by"},
                                               {"deep in", "in"},
                                               {"hidden in", "in"},
                                               {"set in", "in"},
                                               {"lined with", "with"},
                                               {"in", "in"},
                                               {"inside", "in"},
                                               {"within", "in"},
                                               {"among", "in"},
                                               {"amid", "in"},
                                               {"through", "in"},
                                               {"during", "in"},
                                               {"on", "on"},
                                               {"atop", "on"},
                                               {"at", "by"},
                                               {"by", "by"},
                                               {"near", "by"},
                                               {"beside", "by"},
                                               {"under", "by"},
                                               {"below", "by"},
                                               {"above", "by"},
                                               {"over", "by"},
                                               {"across", "by"},
                                               {"overlooking", "by"},
                                               {"facing", "by"},
                                               {"behind", "behind"},
                                               {"along", "along"},
                                               {"lining", "along"},
                                               {"around", "round"},
                                               {"round", "round"},
                                               {"with", "with"},
                                               {"has", "with"},
                                               {"have", "with"},
                                               {"featuring", "with"},
                                               {"and", "and"},
                                               {"or", "and"},
                                               {",", "and"},
                                               {".", "."},
                                               {"without", "without"},
                                               {"no", "without"},
                                               {"that", "."},
                                               {"which", "."},
                                               {"where", "."},
                                               {"there is", "with"},
                                               {"there are", "with"},
                                               {"is", "."},
                                               {"are", "."},
                                               {"stands", "."},
                                               {"stand", "."},
                                               {"for", "."}});
constexpr facts::Words<11> kArticles = {"a",   "an",    "the",  "its",     "some", "several",
                                        "few", "their", "many", "another", "of"};
constexpr facts::Words<8> kOutside = {"outdoor",  "outdoors", "outside", "exterior",
                                      "open-air", "grounds",  "seen",    "from"};
constexpr facts::Words<10> kInteriors = {
    "interior",       "interiors",      "furnished interiors", "you can enter",
    "enterable",      "can be entered", "you can go inside",   "you can walk into",
    "walk-in houses", "furnished rooms"};

// A noun phrase, with the joint before it. Indices are of tokens.
struct Segment {
  std::string clause;
  size_t start = 0;
  size_t first = 0;  // After the joint.
  size_t noun = 0;   // After articles and a number.
  size_t end = 0;
  int count = 0;
  bool definite = false;
};

class SiteReader {
 public:
  SiteReader(const Lexicon& lexicon, const std::string& text)
      : lexicon_(lexicon), text_(text), tokens_(Tokenize(text)), cut_(tokens_.size()) {}

  std::optional<SiteWords> Run(bool forced) && {
    FindInteriors();
    const std::vector<Segment> segments = Split();
    if (segments.empty() || !ReadHead(segments.front(), forced)) return std::nullopt;
    for (size_t i = 1; i < segments.size(); ++i) ReadSegment(segments[i], segments[i - 1]);
    if (said_.site.entry.empty() || (!is_open_ && said_.settings.empty() && !has_land_)) {
      return std::nullopt;
    }
    WriteRest();
    return std::move(said_);
  }

 private:
  bool Has(size_t at, absl::string_view phrase) const {
    if (!absl::StartsWith(phrase, tokens_[at].text)) return false;
    const Names words = SplitWords(phrase);
    if (at + words.size() > tokens_.size()) return false;
    return std::equal(
        words.begin(), words.end(), tokens_.begin() + static_cast<ptrdiff_t>(at),
        [](const std::string& word, const Token& token) { return word == token.text; });
  }

  void FindInteriors() {
    for (size_t at = 1; at < tokens_.size(); ++at) {
      for (const absl::string_view phrase : kInteriors) {
        if (cut_[at] || !Has(at, phrase)) continue;
        size_t start = at;
        while (start > 1 && HasName(facts::Words<6>{"with", "its", "an", "that", "and", "their"},
                                    tokens_[start - 1].text)) {
          --start;
        }
        Take(start, at + SplitWords(phrase).size(), "buildings can be entered");
        said_.interiors = true;
      }
    }
  }

  std::vector<Segment> Split() const {
    std::vector<Segment> segments(1);
    for (size_t at = 0; at < tokens_.size();) {
      const auto* const joint =
          std::ranges::find_if(kJoints, [&](const Joint& one) { return Has(at, one.words); });
      Segment& last = segments.back();
      // "a round pond"
      const bool is_joint = joint != kJoints.end() && at > 0 && !cut_[at] &&
                            (joint->words != "round" || last.noun < at);
      if (is_joint) {
        const size_t next = at + SplitWords(joint->words).size();
        const bool follows_joint = last.first == at && segments.size() > 1;
        if (!follows_joint) segments.push_back({.start = at});
        Segment& segment = segments.back();
        if (!follows_joint || joint->clause != "and") segment.clause = std::string(joint->clause);
        at = segment.first = segment.noun = segment.end = next;
        continue;
      }
      const std::string& word = tokens_[at].text;
      if (last.noun == at) {
        const std::optional<int> number = LookUpWord(lexicon_, word).number;
        const bool is_measure = at + 1 < tokens_.size() && tokens_[at + 1].text == "x";
        if ((number && !is_measure) || HasName(kArticles, word)) ++last.noun;
        if (number && !is_measure) last.count = std::clamp(*number, 0, kMaxCount);
        last.definite = last.definite || word == "the";
      }
      last.end = ++at;
    }
    return segments;
  }

  void Take(size_t start, size_t end, const std::string& reading) {
    if (start >= end) return;
    std::fill(cut_.begin() + static_cast<ptrdiff_t>(start),
              cut_.begin() + static_cast<ptrdiff_t>(end), true);
    v1::Phrase& phrase = said_.phrases.emplace_back();
    phrase.set_start(tokens_[start].start);
    phrase.set_end(tokens_[end - 1].end);
    phrase.set_reading(reading);
  }

  Names WordsAt(const std::vector<size_t>& indices) const {
    Names words;
    for (const size_t at : indices) words.push_back(tokens_[at].text);
    return words;
  }

  std::vector<size_t> Left(const Segment& segment) const {
    std::vector<size_t> indices;
    for (size_t at = segment.noun; at < segment.end; ++at) {
      if (!cut_[at]) indices.push_back(at);
    }
    return indices;
  }

  // The place that the phrase starts with: "a forest" of "a forest full of mist".
  bool NameHead(std::vector<size_t>& indices, bool is_outside) {
    const Names words = WordsAt(indices);
    std::optional<SiteMatch> site = FindKnownSite(lexicon_, words);
    const bool is_indoors = EndsIndoors(lexicon_, words, site ? site->words : 1);
    if (site && is_indoors && EndsIndoors(lexicon_, words, site->words + 1)) site.reset();
    if (!site && !is_indoors) site = FindSiteByKind(lexicon_, words);
    is_open_ = is_outside || (site && !is_indoors);
    const absl::StatusOr<BuildingMatch> building = FindBuilding(lexicon_, words);
    const bool is_building = building.ok() && building->by_default && (is_indoors || !site);
    if (!site && (!building.ok() || (!is_building && !is_outside))) return false;
    if (site && is_indoors && !is_building && !is_outside) return false;
    if (site) said_.site = *site;
    if (building.ok() && (!site || is_building)) {
      said_.building = building->name;
      if (!site) {
        said_.site = {building->name, SiteOfBuilding(lexicon_, building->name, building->entry),
                      words.size() - building->other_words.size()};
      }
    }
    const size_t name = indices.size() - std::min(said_.site.words, indices.size());
    if (said_.building.empty()) name_ = {indices[name], indices.back() + 1};
    indices.resize(name);
    return true;
  }

  bool ReadHead(const Segment& head, bool forced) {
    std::vector<size_t> indices = Left(head);
    if (indices.size() > kLongestPhrase) indices.resize(kLongestPhrase);
    bool is_outside = forced;
    // A name may have such a word in it: "exterior balcony".
    const std::optional<SiteMatch> whole = FindKnownSite(lexicon_, WordsAt(indices));
    const size_t name = indices.size() - (whole ? whole->words : 0);
    for (size_t i = name; i-- > 0;) {
      const std::string& word = tokens_[indices[i]].text;
      const bool is_filler = is_outside && (word == "a" || word == "the" || word == "of");
      if (!HasName(kOutside, word) && !is_filler) continue;
      is_outside = is_outside || (word != "seen" && word != "from");
      if (!is_outside) continue;
      Take(indices[i], indices[i] + 1, "in the open");
      indices.erase(indices.begin() + static_cast<ptrdiff_t>(i));
    }
    // What follows the name is no part of it: "a forest full of mist", "a park 40 x 30 m".
    const auto tail =
        std::find_if(indices.begin() + (indices.empty() ? 0 : 1), indices.end(), [&](size_t at) {
          const Word word = LookUpWord(lexicon_, tokens_[at].text);
          return word.number || word.text == "full" || word.text == "filled" ||
                 word.text == "covered" ||
                 (word.text == "of" && !FindKnownSite(lexicon_, WordsAt(indices)));
        });
    indices.erase(tail, indices.end());
    if (indices.empty()) return false;
    if (!NameHead(indices, is_outside)) {
      // "a campfire in a forest" is about the forest.
      is_thing_ = !EndsIndoors(lexicon_, WordsAt(indices), 1) &&
                  lexicon_.Find(lexicon_.facts.things(), tokens_[indices.back()].text) != nullptr;
      return is_thing_;
    }
    for (const size_t at : indices) {
      if (ReadWeather(at, at + 1, at)) continue;
      // "a desert village"
      const std::optional<SiteMatch> setting = FindKnownSite(lexicon_, {tokens_[at].text});
      if (!setting || !IsLand(*setting, {tokens_[at].text})) continue;
      said_.settings.push_back({*setting});
      Take(at, at + 1, "set in: " + setting->name);
    }
    // A beach hotel is a building, unless more is said of its land.
    if (!is_open_ && !said_.settings.empty()) early_settings_ = std::exchange(said_.settings, {});
    return true;
  }

  bool ReadWeather(size_t start, size_t end, size_t at) {
    const std::optional<DirectionWord> word = ReadWeatherWords(tokens_[at].text);
    if (!word) return false;
    said_.direction.try_emplace(word->field, word->value);
    Take(start, end, absl::StrCat(word->field, ": ", word->value));
    return true;
  }

  // Whether the words mean that site, and not a room or a thing of that name.
  bool IsLand(const SiteMatch& site, const Names& words) const {
    if (site.entry.starts_with(facts::SiteEntry(facts::kAddedMark))) {
      return is_open_ || !EndsIndoors(lexicon_, words, site.words);
    }
    const std::string name =
        absl::StrJoin(words.end() - static_cast<ptrdiff_t>(site.words), words.end(), " ");
    return !EndsIndoors(lexicon_, words, site.words) &&
           lexicon_.Find(lexicon_.facts.things(), name) == nullptr;
  }

  void ReadSegment(const Segment& segment, const Segment& before) {
    if (segment.clause != "and") is_barred_ = segment.clause == "without";
    const bool is_listed =
        segment.clause == "and" || segment.clause == "with" || segment.clause == ".";
    const std::vector<size_t> indices = Left(segment);
    const bool follows_thing = std::exchange(is_thing_, !indices.empty());
    if (indices.empty() || indices.size() > kLongestPhrase) return;
    const Names words = WordsAt(indices);
    if (words.size() == 1 && (segment.clause == "in" || segment.clause == "by" || is_listed) &&
        segment.count == 0 && ReadWeather(segment.start, segment.end, indices[0])) {
      is_thing_ = follows_thing;
      return;
    }
    if (ReadDirectionWords(lexicon_.facts, absl::StrJoin(words, " "))) is_thing_ = follows_thing;
    if (said_.settings.size() + said_.additions.size() >= kMaxMentions) return;
    const bool is_named = !said_.site.entry.empty();
    // What a room looks out on is no part of it.
    const bool is_view =
        tokens_[segment.start].text == "overlooking" || tokens_[segment.start].text == "facing";
    if ((is_view && !is_open_) || (!is_named && (is_listed || before.start > 0))) return;
    const bool is_setting =
        !is_listed && !is_barred_ && (!is_named || !follows_thing || segment.clause == "in");
    std::optional<SiteMatch> site = FindKnownSite(
        lexicon_, words,
        !is_setting || (is_named && segment.clause != "in" && segment.clause != "on"));
    if (!site && is_setting && !EndsIndoors(lexicon_, words, 1))
      site = FindSiteByKind(lexicon_, words);
    if (site && !IsLand(*site, words)) site.reset();
    const bool is_building =
        !site && (is_open_ || has_land_) && !segment.definite && IsBuilding(lexicon_, words.back());
    const bool is_own = segment.definite && is_open_ && !is_listed && follows_thing &&
                        HasName(facts::Words<8>{"path", "way", "road", "water", "shore", "house",
                                                "fence", "entrance"},
                                words.back());
    if (!site && !is_building && !is_own) return;
    is_thing_ = false;
    const std::string name = site ? site->name : words.back();
    if (follows_thing && !is_listed && !is_barred_ && is_named) {
      said_.whereabouts.push_back({tokens_[before.end - 1].text, segment.clause, name});
    }
    Take(segment.start, segment.end,
         absl::StrCat(is_barred_   ? "without: "
                      : is_setting ? "set in: "
                                   : "",
                      name));
    if (segment.clause == "with" || segment.clause == ".") kept_joints_.push_back(segment);
    for (const size_t at : indices) {
      if (const auto word = ReadWeatherWords(tokens_[at].text); word && at != indices.back())
        said_.direction.try_emplace(word->field, word->value);
    }
    if (is_barred_) return said_.without.push_back(name);
    if (is_own && !site) return;
    Note({site.value_or(SiteMatch{.name = name}), words, segment.count}, is_setting);
  }

  void Note(SiteWords::Mention mention, bool is_setting) {
    const SiteMatch& site = mention.site;
    if (said_.site.entry.empty()) {
      said_.site = site;
      is_open_ = needs_name_ = true;
      return;
    }
    const auto is_same = [&](const SiteWords::Mention& other) {
      return other.site.name == site.name;
    };
    if (site.name == said_.site.name || std::ranges::any_of(said_.additions, is_same) ||
        std::ranges::any_of(said_.settings, is_same)) {
      return;
    }
    if (mention.count == 0 && site.entry.empty() &&
        LookUpWord(lexicon_, mention.words.back()).plural) {
      mention.count = kSeveral;
    }
    has_land_ = has_land_ || !site.entry.empty();
    const bool is_part =
        site.entry.empty() || site.entry.starts_with(facts::SiteEntry(facts::kAddedMark));
    (is_setting && !is_part ? said_.settings : said_.additions).push_back(std::move(mention));
  }

  // " park" for "benches", where the site replaces a bench with a park bench.
  std::string OutdoorSortOf(const facts::Place& site, size_t at) const {
    const facts::Catalog& things = lexicon_.facts.things();
    const facts::Catalog::Item* thing = lexicon_.Find(things, tokens_[at].text);
    const auto* stand_ins = thing == nullptr ? nullptr : facts::StandInsFor(site, thing->name());
    if (stand_ins == nullptr) return "";
    for (const size_t first : {at - 1, at}) {
      if (first < tokens_.size() - 1 &&
          lexicon_.Find(things, tokens_[first].text + " " + tokens_[first + 1].text))
        return "";
    }
    const std::string& name = stand_ins->front();
    const size_t last = name.rfind(' ');
    return last != std::string::npos && tokens_[at].text.starts_with(name.substr(last + 1))
               ? " " + name.substr(0, last)
               : "";
  }

  void WriteRest() {
    said_.settings.insert(said_.settings.end(), early_settings_.begin(), early_settings_.end());
    const std::vector<size_t> offsets = CodePointOffsets(text_);
    const auto text = [&](int start, int end) {
      return text_.substr(offsets[start], offsets[end] - offsets[start]);
    };
    for (v1::Phrase& phrase : said_.phrases) phrase.set_text(text(phrase.start(), phrase.end()));
    const auto insert = [&](const std::string& words, int start, int end) {
      said_.rest += words;
      said_.origins.insert(said_.origins.end(), words.size(), {start, end});
    };
    // "with a pond and three benches" becomes "with three benches".
    std::vector<std::string> before(tokens_.size() + 1);
    for (const Segment& segment : kept_joints_) {
      size_t next = segment.end;
      const auto is_joint = [&] {
        return next < tokens_.size() && (tokens_[next].text == "and" || tokens_[next].text == ",");
      };
      while (next < tokens_.size() && cut_[next]) ++next;
      if (!is_joint()) continue;
      for (; is_joint(); ++next) cut_[next] = true;
      before[next] = segment.clause == "with" ? " with" : " .";
    }
    const facts::Place site = lexicon_.facts.DescribePlace({said_.site.entry});
    if (needs_name_) insert("room with ", 0, 0);
    int written = 0;
    for (size_t at = 0; at < tokens_.size(); ++at) {
      const Token& token = tokens_[at];
      const bool is_name = at >= name_.first && at < name_.second;
      if (at == name_.first && is_name) insert(" room", token.start, tokens_[name_.second - 1].end);
      if (!before[at].empty()) insert(before[at], token.start, token.start);
      if (!cut_[at] && !is_name) insert(OutdoorSortOf(site, at), token.start, token.start);
      for (; written < token.end && !cut_[at] && !is_name; ++written) {
        said_.rest += text(written, written + 1);
        said_.origins.emplace_back(written, written + 1);
      }
      written = std::max(written, token.end);
    }
  }

  const Lexicon& lexicon_;
  const std::string& text_;
  const std::vector<Token> tokens_;
  std::vector<bool> cut_;
  SiteWords said_;
  std::vector<SiteWords::Mention> early_settings_;
  std::vector<Segment> kept_joints_;
  std::pair<size_t, size_t> name_;  // The tokens that "room" stands for.
  bool is_open_ = false;            // Its place alone makes it a site.
  bool has_land_ = false;           // It names another place in the open.
  bool is_thing_ = false;           // The last phrase was left to the description.
  bool is_barred_ = false;
  bool needs_name_ = false;
};

}  // namespace

std::optional<SiteWords> ReadSiteWords(const Lexicon& lexicon, const std::string& text,
                                       bool forced) {
  return SiteReader(lexicon, text).Run(forced);
}

}  // namespace diorama::expander
