#include "services/expander/outdoors/landscape_draw.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/facts/landscape_lines.h"
#include "common/facts/stand_ins.h"
#include "common/request_source.h"
#include "common/words.h"
#include "services/expander/inventory/direction.h"

namespace diorama::expander {
namespace {

constexpr facts::Range kUsualSide = {36, 36};
constexpr int kMaxMixDepth = 3;
constexpr double kMaxCount = 5000;
// So many or more are a crowd, whose number follows the size of the site.
constexpr int kCrowd = 3;

bool HasThings(const std::string& role) { return role == "put" || role == "grow"; }

void WriteFinish(absl::string_view text, v1::Finish& finish) {
  const size_t hash = std::min(text.find('#'), text.size());
  finish.set_material(NormalizeName(text.substr(0, hash)));
  finish.set_colour(std::string(text.substr(hash)));
}

void AddClause(const std::string& word, const std::string& object,
               v1::Landscape::Element& element) {
  v1::Landscape::Clause& clause = *element.add_clauses();
  clause.set_word(word);
  clause.set_object(object);
}

}  // namespace

double LandscapeDraw::Draw(facts::Range range, Random& random) const {
  return std::round(100 * (seed_ ? random.Uniform(range.low, range.high) : range.Middle())) / 100;
}

void LandscapeDraw::DrawSize() {
  const auto line = std::ranges::find(lines_, "size", &SiteLine::role);
  Random random(seed_.value_or(0), "size");
  const auto side = [&](const char* word) {
    return Draw(line == lines_.end() ? kUsualSide : ClauseOf(*line, word)->numbers[0], random);
  };
  const double width = side("wide");
  const double depth = side("deep");
  if (!landscape_.exact()) {
    const double times = std::sqrt(scale_ == 0 ? 1 : scale_);
    landscape_.set_width(
        std::round(std::clamp(width * times, facts::kMinSiteSide, facts::kMaxSiteSide)));
    landscape_.set_depth(
        std::round(std::clamp(depth * times, facts::kMinSiteSide, facts::kMaxSiteSide)));
  }
  enlarged_ = landscape_.width() * landscape_.depth() / (width * depth);
}

void LandscapeDraw::DrawClauses(const SiteLine& line, Random& random, Element& element) const {
  for (const facts::Clause& clause : line.clauses) {
    const std::string& word = clause.word;
    if (HasName(facts::Words<4>{"when", "unless", "from", "until"}, word)) continue;
    const std::vector<absl::string_view> choices = absl::StrSplit(clause.object, " or ");
    const absl::string_view object =
        choices[seed_ ? random.Below(static_cast<int>(choices.size())) : 0];
    if (word == "of") {
      WriteFinish(object, *element.mutable_finish());
    } else if (word == "wide") {
      element.mutable_size()->set_width(Draw(clause.numbers[0], random));
    } else if (word == "deep") {
      element.mutable_size()->set_depth(Draw(clause.numbers[0], random));
    } else if (word == "high") {
      element.mutable_size()->set_height(Draw(clause.numbers[0], random));
    } else if (word == "through") {
      v1::Marking& marking = *element.add_markings();
      for (size_t i = 0; i < clause.numbers.size(); i += 2) {
        v1::Corner& corner = *marking.add_line();
        corner.set_x(Draw(clause.numbers[i], random) / 100 - 0.5);
        corner.set_z(0.5 - Draw(clause.numbers[i + 1], random) / 100);
      }
    } else {
      const auto* thing =
          word == "at" || word == "with" ? nullptr : lexicon_.facts.things().Find(object);
      const bool is_part = std::ranges::any_of(lines_, [&](const SiteLine& other) {
        return other.name == object || other.role == object ||
               (!HasThings(other.role) && !other.choices.empty() && other.choices[0][0] == object);
      });
      AddClause(word, thing == nullptr || is_part ? std::string(object) : thing->name(), element);
      v1::Landscape::Clause& written = *element.mutable_clauses()->rbegin();
      for (const facts::Range range : clause.numbers) {
        // Each instance draws these for itself.
        const bool is_own = word == "times" || word == "storeys";
        written.add_numbers(is_own ? range.low : Draw(range, random));
        if (is_own) written.add_numbers(range.high);
      }
    }
  }
}

// The thing, or what stands in for it in the site's age. Nothing if it does not belong there.
std::optional<std::string> LandscapeDraw::Suited(const std::string& name,
                                                 const Order& order) const {
  const facts::Facts& facts = lexicon_.facts;
  const facts::Catalog::Item* known = facts.things().Find(name);
  if (known == nullptr) return std::nullopt;
  Names tried = {known->name()};
  while (const Names* stand_ins = facts::StandInsFor(order.place, tried.back())) {
    if (HasName(tried, stand_ins->front())) break;
    tried.push_back(stand_ins->front());
  }
  const bool is_lacked = std::ranges::any_of(order.place.lacks, [&](const facts::Content& lacked) {
    return lacked.alternatives.empty() && facts::IsSiteEntry(lacked.origin.owner) &&
           facts.IsKindOf(tried.back(), lacked.thing);
  });
  if (is_lacked ||
      (order.place.years && Misfit(facts.DescribeThing({tried.back()}), order.place, true)))
    return std::nullopt;
  return tried.back();
}

// One of the line's choices that has something to give, with each mix in it drawn too. A thing that
// is named twice is twice as common.
LandscapeDraw::Names LandscapeDraw::DrawThings(const facts::LandscapeLine& line, const Order& order,
                                               int depth) const {
  std::vector<Names> choices = line.choices;
  if (seed_)
    Random(*seed_, absl::StrCat(line.role, line.name, choices[0][0], said_.site.name))
        .Shuffle(choices);
  Names things;
  for (size_t i = 0; i < choices.size() && (things.empty() || !seed_); ++i) {
    for (const std::string& name : choices[i]) {
      const auto mix = std::find_if(lines_.rbegin(), lines_.rend(), [&](const SiteLine& other) {
        return other.role == "mix" && other.name == name && &other != &line;
      });
      if (mix != lines_.rend() && depth < kMaxMixDepth) {
        const Names more = DrawThings(*mix, order, depth + 1);
        things.insert(things.end(), more.begin(), more.end());
      } else if (const std::optional<std::string> thing = Suited(name, order);
                 thing && name != "nothing") {
        things.push_back(*thing);
      }
    }
  }
  constexpr size_t kMostKinds = 24;
  things.resize(std::min(things.size(), kMostKinds));
  return things;
}

void LandscapeDraw::DrawElement(const SiteLine& line, Order& order) {
  const std::string& first = line.choices[0][0];
  Random random(seed_.value_or(0),
                absl::StrCat(line.role, first, &line - lines_.data(), said_.site.name));
  if (seed_ && !random.Chance(line.likelihood)) return;
  Element element;
  element.set_role(line.role);
  element.set_name(line.name);
  element.set_asked(line.asked);
  if (line.role == "border") {
    const bool is_fence = HasName(facts::kFences, first);
    element.set_role(is_fence ? "fence" : "grow");
    if (line.name.empty()) element.set_name("border");
    if (!is_fence && ClauseOf(line, "at") == nullptr) AddClause("at", "edge", element);
  }
  DrawClauses(line, random, element);
  if (line.density) element.set_density(std::max(Draw(*line.density, random), line.density->low));
  if (line.count) {
    const int low = static_cast<int>(line.count->low);
    const int high = static_cast<int>(line.count->high);
    const int count = seed_ ? random.Between(low, high) : (low + high + 1) / 2;
    if (count == 0) return;
    const bool is_crowd = count >= kCrowd && !line.asked && line.role != "mark" &&
                          line.role != "relief" &&
                          std::ranges::none_of(facts::Words<5>{"each", "round", "at", "in", "on"},
                                               [&](auto word) { return ClauseOf(line, word); });
    const double times =
        line.role == "build" || line.role == "way" ? std::sqrt(enlarged_) : enlarged_;
    element.set_count(
        static_cast<int>(std::clamp(std::round(count * (is_crowd ? times : 1)), 1.0, kMaxCount)));
  }
  const Names kinds =
      HasThings(element.role())
          ? DrawThings(line, order)
          : line.choices[seed_ ? random.Below(static_cast<int>(line.choices.size())) : 0];
  if (kinds.empty()) return;
  element.set_kind(kinds.front());
  for (size_t i = 1; i < kinds.size(); ++i) element.add_parts()->set_kind(kinds[i]);
  if (HasName(facts::Words<3>{"ground", "steep", "patch"}, line.role)) {
    WriteFinish(kinds.front(), *element.mutable_finish());
    element.set_kind(element.finish().material());
  }
  if (HasThings(element.role())) {
    // Others refer to it by the name in the line, whatever has been drawn.
    const auto* named = lexicon_.facts.things().Find(first);
    if (element.name().empty()) element.set_name(named == nullptr ? first : named->name());
    // Only the placer knows how many fill rows, and this is what a list says of them.
    constexpr double kUsualInRows = 40;
    const bool fills =
        element.count() == 0 && (ClauseOf(line, "in rows") || ClauseOf(line, "in bays"));
    const double count = std::max({fills ? kUsualInRows : 1.0, 1.0 * element.count(),
                                   std::round(element.density() * order.area / 100)});
    for (const std::string& kind : kinds) {
      const double share = std::max(1.0, std::round(count / static_cast<double>(kinds.size())));
      order.offers.push_back(
          {{.thing = kind, .amount = {share, share}, .origin = line.origin},
           absl::StrCat(WithArticle(facts::NameOfSite(line.origin.owner)), " has it")});
      order.offers.back().is_grounded = true;
    }
  }
  if (!line.words.empty()) building_words_[landscape_.elements_size()] = line.words;
  *landscape_.add_elements() = std::move(element);
}

void LandscapeDraw::Offer(v1::Place& setting, Order& order) {
  v1::Direction& direction = *setting.mutable_direction();
  for (const char* key : {"climate", "season"}) {
    const std::optional<DirectionWord> usual = ReadWeatherWords(SaidOf(lexicon_.facts, said_, key));
    if (!usual) continue;
    if (usual->field == "climate" && !direction.has_climate()) direction.set_climate(usual->value);
    if (usual->field == "season" && !direction.has_season()) direction.set_season(usual->value);
  }
  lines_ = ComposeLines(lexicon_.facts, said_, order.place, direction);
  DrawSize();

  // What a style or a period has is for rooms.
  std::erase_if(order.place.has,
                [](const facts::Content& had) { return !facts::IsSiteEntry(had.origin.owner); });
  for (facts::Content& had : order.place.has)
    had.origin.owner = facts::NameOfSite(had.origin.owner);
  order.area = landscape_.width() * landscape_.depth();
  order.has_windows = false;
  setting.set_area(order.area);
  setting.clear_height();
  setting.clear_glazing();
  setting.clear_architecture();
  v1::Look look;
  *look.mutable_colours() = setting.look().colours();
  if (setting.look().has_wear()) look.set_wear(setting.look().wear());
  *setting.mutable_look() = std::move(look);
  for (const SiteLine& line : lines_) {
    if (!HasName(facts::Words<5>{"size", "mix", "climate", "season", "refused"}, line.role))
      DrawElement(line, order);
  }
}

v1::Landscape LandscapeDraw::Finish(const v1::ExpandReply& reply) && {
  const auto item_of = [&](const std::string& name) -> const v1::Thing* {
    const auto found = std::ranges::find(reply.items(), name, &v1::Thing::name);
    return found == reply.items().end() ? nullptr : &*found;
  };
  for (Element& element : *landscape_.mutable_elements()) {
    if (!HasThings(element.role())) continue;
    Names kinds = {element.kind()};
    for (const Element& part : element.parts()) kinds.push_back(part.kind());
    std::erase_if(kinds, [&](const std::string& kind) { return item_of(kind) == nullptr; });
    element.clear_parts();
    element.set_kind(kinds.empty() ? "" : kinds.front());
    for (size_t i = 1; i < kinds.size(); ++i) element.add_parts()->set_kind(kinds[i]);
  }
  for (const v1::WantedThing& wanted : reply.wishes().with()) {
    const v1::Thing* item = item_of(wanted.name());
    if (item == nullptr || !wanted.per().empty()) continue;
    const auto where =
        std::ranges::find_if(said_.whereabouts, [&](const SiteWords::Whereabouts& one) {
          const auto is_it = [&](const std::string& word) {
            return (" " + item->name()).ends_with(" " + word) || HasName(item->lineage(), word) ||
                   HasName(item->synonyms(), word);
          };
          return is_it(one.thing) ||
                 std::ranges::any_of(lexicon_.wordnet.Singulars(one.thing), is_it);
        });
    // It goes where the place has such things, unless the prompt says otherwise.
    Element* own = nullptr;
    for (Element& element : *landscape_.mutable_elements()) {
      if (element.role() != "put" || element.kind() != item->name()) continue;
      if (own != nullptr && wanted.count() > 0) element.clear_kind();
      if (own == nullptr) own = &element;
    }
    if (own == nullptr && where == said_.whereabouts.end()) continue;
    if (own == nullptr) {
      own = landscape_.add_elements();
      own->set_role("put");
      own->set_kind(item->name());
      own->set_count(item->count());
    }
    own->set_asked(true);
    auto& clauses = *own->mutable_clauses();
    if (wanted.count() > 0) {
      own->set_count(wanted.count());
      own->clear_density();
      own->clear_parts();
      clauses.erase(std::remove_if(clauses.begin(), clauses.end(),
                                   [](const auto& one) {
                                     return one.word() == "each" || one.word() == "full";
                                   }),
                    clauses.end());
    }
    if (where == said_.whereabouts.end()) continue;
    clauses.Clear();
    AddClause(where->word, where->place, *own);
  }
  return std::move(landscape_);
}

}  // namespace diorama::expander
